use super::*;

fn programs_of(makefile: &str) -> Vec<Project> {
    read_makefile(makefile, &|_| None)
}

#[test]
fn a_borland_makefile_gives_its_programs_and_their_options() {
    let programs = programs_of(
        "MODEL = c # compact\n!ifdef DEBUG\nFLAGS = -DSLOW\n!else\nFLAGS = -DFAST=2 -a\n!endif
OBJS = game.obj \\\n   gfx.obj\n.c.obj:\n\tbcc -c -m$(MODEL) $(FLAGS) {$< }
.asm.obj:\n\ttasm /ml /dFARDATA $<\nall: game.exe edit.exe
edit.exe: edit.obj\n\tbcc -K edit.obj
game.exe: $(OBJS) table.c own.lib\n\ttlink @&&|\nc0c.obj $(OBJS)\nc: not a rule\n|
gfx.obj: gfx.h c:\\src\\video.asm\nown.lib: sound.obj",
    );
    let [game, edit] = &programs[..] else {
        panic!("{programs:?}");
    };
    assert_eq!((game.name.as_str(), edit.name.as_str()), ("game", "edit"));
    assert_eq!(game.parts, ["game.obj", "c:\\src\\video.asm", "c0c.obj"]);
    assert_eq!(game.library_parts, ["sound.obj"]);
    let options = &game.options;
    assert_eq!(options.model, Some(Model::Compact));
    assert_eq!((options.packing, options.has_signed_char), (Some(2), None));
    assert_eq!(options.definitions.defined, ["FAST=2"]);
    assert_eq!(options.assembly_defined, ["FARDATA"]);
    assert_eq!(edit.options.has_signed_char, Some(false));
}

#[test]
fn other_compilers_are_known_by_their_commands() {
    for (command, compiler, model) in [
        ("@cl @<<a.rsp\n/AM\n<<", Compiler::Microsoft, Model::Medium),
        ("wcl -d2 a.obj", Compiler::Watcom, Model::Small),
        ("wcl386 -ms a.obj", Compiler::Watcom, Model::Flat),
        ("gcc -m486 a.obj", Compiler::Djgpp, Model::Flat),
    ] {
        let options = &programs_of(&format!("a.exe: a.obj\n  {command}"))[0].options;
        assert_eq!(
            (options.compiler, options.model),
            (Some(compiler), Some(model))
        );
        assert!(options.definitions.defined.is_empty());
    }
}

#[test]
fn a_program_need_not_list_its_parts_plainly() {
    for makefile in [
        "all:\n\ttcc -ml game.c map.c graphics.lib",
        "game.exe: game.c\n\ttlink game.obj+map.c, game.exe",
        "game.exe: $*.c map.c",
        "game: game.c map.c",
        "SLASH=\\\nC=c\nREST=\\\nmap.c\ngame.exe: game.$(C) $(REST)",
    ] {
        let program = &programs_of(makefile)[0];
        assert_eq!(program.name, "game", "{makefile}");
        assert_eq!(program.parts, ["game.c", "map.c"], "{makefile}");
    }
}

#[test]
fn variables_that_name_themselves_end() {
    let programs = programs_of("A = $(B) $(B)\nB = $(A) x\ng.exe: g.obj $(A)");
    assert_eq!(programs[0].parts, ["g.obj"]);
}

#[test]
fn project_files_of_both_kinds_are_read() {
    let listed = read_project_file(b"main (a.h,\r\n b.h)\r\ndraw.c\r\ngraphics.lib\r\n\x1a");
    assert_eq!(listed.unwrap().parts, ["main", "draw.c", "graphics.lib"]);

    let record = |kind: u16, contents: &[u8]| {
        let length = contents.len() as u16;
        [&kind.to_le_bytes(), &length.to_le_bytes(), contents].concat()
    };
    let mut items = [0; 2 * 108];
    items[20..32].copy_from_slice(b"GAME.C\0OLD.C");
    items[109] = 0x80;
    let options = [record(0xFC, &[2]), record(0x133, b"A;B=1\0old")].concat();
    let header = format!("{:32}", "Turbo C Project File").into_bytes();
    let bytes = [header, record(0x32, &options), record(0x35, &items)].concat();
    let project = read_project_file(&bytes).unwrap();
    assert_eq!(project.parts, ["GAME.C"]);
    assert_eq!(project.options.model, Some(Model::Medium));
    assert_eq!(project.options.definitions.defined, ["A", "B=1"]);
    assert!((20..bytes.len()).all(|end| read_project_file(&bytes[..end]).is_err()));
}

#[test]
fn conditions_choose_one_branch() {
    for (condition, holds) in [
        ("$d(A) && $d(M)", true),
        ("!$d(A) || $d(B)", false),
        ("$(A) > 2", false),
        ("\"$(M)\" == \"l\"", true),
        ("$(M) != l", false),
        ("\"$(B)\" == \"\"", true),
    ] {
        let makefile = format!(
            "A=1\nM=l\n!if 0\nF=NO\n!elif {condition}\nF=true\n!else\nF=false\n!endif
g.exe: g.c\n bcc -D$(F) g.c"
        );
        let defined = &programs_of(&makefile)[0].options.definitions.defined;
        assert_eq!(defined, &[holds.to_string()], "{condition}");
    }
}

#[test]
fn options_come_from_other_files_too() {
    let read = |name: &str| match name {
        "rules.inc" => Some("F = -DINCLUDED\n!include \"rules.inc\"".into()),
        "TURBOC.CFG" => Some("-ml -a\r\n-K".into()),
        "more.rsp" => Some("-K- -DMORE".into()),
        _ => None,
    };
    let makefile = "!include \"rules.inc\"\ng.exe: g.c\n bcc $(F) @more.rsp g.c";
    let options = &read_makefile(makefile, &read)[0].options;
    assert_eq!(options.definitions.defined, ["INCLUDED", "MORE"]);
    assert_eq!(options.model, Some(Model::Large));
    assert_eq!(
        (options.packing, options.has_signed_char),
        (Some(2), Some(true))
    );
}

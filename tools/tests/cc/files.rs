//! Files by their DOS names.

use std::fs;

use crate::folder::{Folder, Outcome, WAIT};

const PRELUDE: &str = "#include <assert.h>\n#include <dir.h>\n#include <dos.h>\n#include <errno.h>\n#include <fcntl.h>\n\
    #include <io.h>\n#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n#include <sys\\stat.h>\n";

fn passes_among_data(main: &str) -> Folder {
    let folder = Folder::with(&[
        ("GAME.C", &format!("{PRELUDE}{main}")),
        ("Data/Level1.Map", "ab\r\ncd\r\n\x1ajunk"),
        ("Data/level10.map", ""),
        ("Data/LEVEL2.MAP", "x"),
        ("Data/readme", ""),
        ("Data/a name too long.map", ""),
        ("Data/Old/NOTES.TXT", ""),
    ]);
    folder.build("GAME.C").passes(WAIT);
    folder
}

#[test]
fn text_mode_drops_carriage_returns_and_ends_at_ctrl_z() {
    passes_among_data(
        r#"main() {
            char text[20] = {0}; FILE *file = fopen("DATA\\LEVEL1.MAP", "rt"); int handle;
            assert(fread(text, 1, 20, file) == 6 && !strcmp(text, "ab\ncd\n") && feof(file));
            file = freopen("c:\\data\\level1.map", "r", file);
            assert(!strcmp(fgets(text, 20, file), "ab\n") && ftell(file) == 4);
            file = fopen(".\\data/level1.map", "rb");
            assert(filelength(fileno(file)) == 13 && getw(file) == 0x6261 && getc(file) == '\r');
            assert(read(open("data\\level1.map", O_RDONLY), text, 20) == 6);
            handle = open("data\\level1.map", O_RDONLY | O_BINARY);
            assert(read(handle, text, 4) == 4 && tell(handle) == 4 && !eof(handle));
            assert(lseek(handle, 0L, SEEK_END) == 13 && eof(handle) == 1 && !close(handle));
            _fmode = O_BINARY;
            assert(fread(text, 1, 20, fopen("data\\level1.map", "r")) == 13);
            assert(!fopen("MISSING.DAT", "rt") && errno == ENOENT && open("NO\\SUCH", O_RDONLY) == -1 && filelength(-1) == -1);
            return 42;
        }"#,
    );
}

#[test]
fn writing_finds_the_file_that_is_there() {
    let folder = passes_among_data(
        r#"main() {
            struct stat about; unsigned done; int handle; char byte;
            fprintf(fopen("DATA\\level2.map", "wt"), "unclosed");
            handle = open("data\\NEW.SAV", O_WRONLY | O_CREAT | O_BINARY, S_IREAD | S_IWRITE);
            assert(write(handle, "abc", 3) == 3 && !stat("DATA\\new.sav", &about) && about.st_size == 3);
            assert(!mkdir("SAVES") && !rename("DATA\\new.sav", "saves\\ONE.SAV") && !chdir("Saves") && !access("one.sav", 0));
            assert(!_dos_open("one.sav", O_RDONLY, &handle) && !_dos_read(handle, &byte, 1, &done) && byte == 'a' && !_dos_close(handle));
            assert(_dos_open("two.sav", O_RDONLY, &handle) == 2 && !remove("..\\DATA\\README.") && unlink("..\\data\\readme"));
            return 42;
        }"#,
    );
    assert_eq!(
        fs::read(folder.path("Data/LEVEL2.MAP")).unwrap(),
        b"unclosed"
    );
    assert_eq!(fs::read(folder.path("SAVES/ONE.SAV")).unwrap(), b"abc");
}

#[test]
fn wildcards_match_as_on_dos() {
    passes_among_data(
        r#"void lists(char *pattern, int attributes, char *expected) {
            struct ffblk found; char names[99] = ""; int done;
            for (done = findfirst(pattern, &found, attributes); !done; done = findnext(&found))
                strcat(strcat(names, *found.ff_name == '.' ? found.ff_name : strtok(found.ff_name, ".")), " ");
            puts(names); assert(!strcmp(names, expected));
        }
        main() {
            struct find_t found;
            lists("data\\*.map", 0, "A NAME T LEVEL1 LEVEL10 LEVEL2 ");
            lists("DATA\\LEVEL?.M*", 0, "LEVEL1 LEVEL2 ");
            lists("DATA\\LEVEL1??.MAP", 0, "LEVEL1 LEVEL10 ");
            lists("DATA\\*.*", 0, "A NAME T LEVEL1 LEVEL10 LEVEL2 README ");
            lists("DATA\\*", FA_DIREC, ". .. OLD README ");
            lists("*.PCX", 0, ""); lists("NOWHERE\\*.*", 0, "");
            assert(!_dos_findfirst("data\\level1.map", _A_NORMAL, &found) && found.size == 13 && !strcmp(found.name, "LEVEL1.MAP"));
            return _dos_findnext(&found) + 24;
        }"#,
    );
}

#[test]
fn shared_opening_and_shrinking() {
    passes_among_data(
        r#"#include <share.h>
        main() {
            int handle = sopen("data\\level1.map", O_RDWR | O_BINARY, SH_DENYNO); char text[4];
            assert(!chsize(handle, 2L) && fread(text, 1, 4, _fsopen("DATA\\LEVEL1.MAP", "rb", SH_DENYWR)) == 2);
            assert(!memicmp(text, "ABX", 2) && memicmp(text, "AC", 2) < 0 && _lrotl(0x80000001L, 1) == _lrotr(6, 1));
            assert(rmdir("data\\old") && !remove("data\\old\\notes.txt") && !rmdir("data\\old"));
            return _osmajor > 2 ? 42 : 1;
        }"#,
    );
}

#[test]
fn cpp_streams() {
    let source = r#"#include <fstream.h>
        #include <iomanip.h>
        void main() {
            char name[20], line[20]; long score; unsigned char pair[2];
            ofstream out("SCORES.TXT");
            out << "Ann " << 70000L << endl << setw(4) << setfill('0') << hex << 255 << dec << ' ' << setprecision(2) << 1.234 << '\n';
            out.close();
            { fstream more("scores.txt", ios::out | ios::app); more << "end"; }
            ifstream in("scores.txt"), none("NONE.TXT"), raw;
            in >> name >> score; in.ignore(80, '\n');
            while (in.getline(line, sizeof line)) cout << '[' << line << ']';
            raw.open("Scores.Txt", ios::in | ios::binary);
            raw.seekg(-2, ios::end); raw.read(pair, 2);
            cout << name << score << pair[0] << !!!none << in.eof() << raw.good();
        }"#;
    let outcome = Folder::with(&[("GAME.CPP", source)])
        .build("GAME.CPP")
        .run(WAIT);
    assert_eq!(outcome.exits_with(0).output, "[00ff 1.23][end]Ann70000n111");
}

#[test]
fn a_program_reaches_only_its_folder_and_what_its_command_line_names() {
    let source = r#"#include <dir.h>
        #include <fastgraf.h>
        #include <stdio.h>
        main(int argc, char **argv) {
            struct ffblk found;
            printf("%d", !!fopen("..\\NAMED.TXT", "r"));
            printf("%d%d", !!fopen("../other.txt", "r"), !!fopen("\\..\\NEW.TXT", "w"));
            printf("%d%d%d", !chdir(".."), !remove("..\\OTHER.TXT"), !findfirst("..\\*.*", &found, 0));
            fg_setmode(19);
            printf("%d", !fg_makepcx(0, 9, 0, 9, "..\\NEW.TXT"));
        }"#;
    let folder = Folder::with(&[
        ("GAME.C", source),
        ("named.txt", ""),
        ("other.txt", ""),
        ("home/keys", WAIT),
    ]);
    folder.build("GAME.C");
    for (arguments, expected) in [(&[][..], "0000000"), (&["../named.txt"], "1000000")] {
        let mut command = folder.command("../game");
        command
            .current_dir(folder.path("home"))
            .env("MODEX_SCRIPT", "keys");
        let outcome = Outcome::of(command.args(arguments)).exits_with(0);
        assert_eq!(outcome.output, expected);
        assert!(outcome.messages.contains("is outside the current folder"));
    }
    assert!(folder.path("other.txt").exists() && !folder.path("NEW.TXT").exists());
}

//! What keeps a program to its own folder, and to the room that it has there.
#![cfg(unix)]

use std::fs;
use std::os::unix::fs::symlink;

use vga_modex::Machine;
use vga_modex_dos::kernel::{Access, Creation, Dos, Drive, Error};

#[test]
fn a_link_is_followed_only_within_the_folder() {
    let outside = tempfile::tempdir().unwrap();
    let [game, secret, new] = ["game", "secret", "new"].map(|name| outside.path().join(name));
    fs::create_dir(&game).unwrap();
    fs::write(&secret, "secret").unwrap();
    fs::write(game.join("map"), "map").unwrap();
    symlink("map", game.join("alias")).unwrap();
    symlink(&secret, game.join("file")).unwrap();
    symlink(outside.path(), game.join("folder")).unwrap();
    symlink(&new, game.join("dangling")).unwrap();

    let pc = &mut Machine::headless();
    let dos = Dos::install(pc, Drive::new(&game).unwrap(), ());
    let alias = dos.open(pc, b"ALIAS", Access::Read).unwrap();
    assert_eq!(dos.read(pc, alias, 9).unwrap(), b"map");
    for name in ["FILE", r"FOLDER\SECRET", r"FOLDER\NEW", "DANGLING"] {
        let opened = dos.create(pc, name.as_bytes(), Access::Both, Creation::Empty);
        assert_eq!(opened, Err(Error::PathNotFound), "{name}");
    }
    assert_eq!(dos.file_names(b"*.*"), [&b"ALIAS"[..], b"MAP"]);
    assert_eq!(fs::read(secret).unwrap(), b"secret");
    assert!(!new.exists());
}

#[test]
fn the_disk_fills_up_and_deleting_makes_room() {
    let folder = tempfile::tempdir().unwrap();
    let pc = &mut Machine::headless();
    let dos = Dos::install(pc, Drive::new(folder.path()).unwrap(), ());
    let mut make = |name: &[u8], length| {
        let file = dos.create(pc, name, Access::Write, Creation::Empty)?;
        dos.seek(file, length - 1, 0)?;
        dos.write(pc, file, b"!").and(dos.close(file))
    };
    assert_eq!(make(b"A", 200 << 20), Ok(()));
    assert_eq!(make(b"B", 57 << 20), Err(Error::DiskFull));
    assert_eq!(make(b"B", 56 << 20), Ok(()));
    assert_eq!(dos.make_folder(b"C"), Err(Error::DiskFull));
    dos.delete(b"A").unwrap();
    assert_eq!(make(b"C", 200 << 20), Ok(()));
}

#[test]
fn a_way_out_and_back_in_is_refused() {
    let outside = tempfile::tempdir().unwrap();
    let game = outside.path().join("game");
    fs::create_dir(&game).unwrap();
    fs::write(game.join("map"), "map").unwrap();
    symlink("..", game.join("out")).unwrap();
    symlink("game/map", outside.path().join("back")).unwrap();

    let dos = Dos::install(&mut Machine::headless(), Drive::new(&game).unwrap(), ());
    let on_host = game.join("map");
    for name in [r"OUT\BACK", r"..\GAME\MAP", on_host.to_str().unwrap()] {
        assert_eq!(
            dos.delete(name.as_bytes()),
            Err(Error::PathNotFound),
            "{name}"
        );
    }
    assert_eq!(dos.delete(br"NONE\..\MAP"), Ok(()));
}

#[test]
fn names_and_positions_are_as_in_dos() {
    let folder = tempfile::tempdir().unwrap();
    let pc = &mut Machine::headless();
    let dos = Dos::install(pc, Drive::new(folder.path()).unwrap(), ());
    let mut create = |name: &[u8]| dos.create(pc, name, Access::Both, Creation::Empty);
    assert_eq!(create(b"A*.?"), Err(Error::FileNotFound));
    let file = create(&[0x8E; 8]).unwrap();
    assert_eq!(dos.file_names(b"*.*"), [[0x8E; 8]]);
    assert_eq!(dos.seek(file, -2, 0), Ok(u32::MAX - 1));
    assert_eq!(dos.read(pc, file, 1), Ok(Vec::new()));
    assert_eq!(dos.write(pc, file, b"!"), Err(Error::DiskFull));
}

//! `modex new-game`. CI's `outside-the-checkout` builds and runs what it makes.

use crate::support::*;

#[test]
fn any_folder_name_gives_a_package_name_and_stays_text_in_the_title() {
    let sandbox = Sandbox::empty();
    for (folder, package, title) in [
        ("Star Trek", "star-trek", r#""Star Trek""#),
        ("2048", "game-2048", r#""2048""#),
        ("Ü's {NAME}", "s-name", r#""Ü's {NAME}""#),
        ("build", "game-build", r#""build""#),
    ] {
        sandbox.modex(&["new-game", folder, "--git", "https://example.org/a\"b"]);
        let manifest: toml::Table = sandbox
            .text(&format!("{folder}/Cargo.toml"))
            .parse()
            .unwrap();
        assert_eq!(manifest["package"]["name"].as_str(), Some(package));
        let library = &manifest["dependencies"]["vga-modex"];
        assert_eq!(library["git"].as_str(), Some("https://example.org/a\"b"));
        assert_says(&sandbox.text(&format!("{folder}/src/main.rs")), &[title]);
    }
}

#[test]
fn an_edited_game_is_not_replaced() {
    let sandbox = Sandbox::empty();
    sandbox.modex(&["new-game", "game"]);
    sandbox.write("game/src/main.rs", "fn main() {}");
    assert_says(&sandbox.refused(&["new-game", "game"]), &["main.rs"]);
    assert_eq!(sandbox.text("game/src/main.rs"), "fn main() {}");
}

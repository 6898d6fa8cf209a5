//! The warning of what Tommy cannot get to, and its picture.

use crate::support::*;

fn in_the_sky(kind: &str, properties: &str) -> Sandbox {
    let sandbox = Sandbox::starter();
    let place = r#"x="48" y="16" width="16" height="16""#;
    sandbox.place(&format!(
        r#"<object id="50" type="{kind}" {place}>{properties}</object>"#
    ));
    sandbox
}

#[test]
fn build_and_check_name_the_object_its_cell_and_the_nearest_that_he_gets() {
    let sandbox = in_the_sky("secret", "");
    let words = "Tommy cannot reach it, in column 3, row 1; the nearest that he gets is column";
    assert_says(
        &sandbox.build_messages(),
        &["meadow.tmx", "(object 50)", words],
    );
    assert_says(
        &sandbox.modex(&["check", "data"]),
        &["\"secret\" at 48, 16", words],
    );

    let hard = in_the_sky("secret", &property("difficulty", "hard"));
    assert_says(&hard.build_messages(), &["cannot reach it on hard,"]);
}

#[test]
fn a_coin_or_a_second_exit_may_be_out_of_reach_but_not_the_only_exit() {
    assert_eq!(in_the_sky("coin", "").build_messages(), "");
    let sandbox = in_the_sky("exit", "");
    assert_eq!(sandbox.build_messages(), "");
    sandbox.replace(MEADOW, r#"id="16" gid="88""#, r#"id="16" gid="91""#);
    assert_says(&sandbox.build_messages(), &["\"exit\"", "cannot reach it"]);
}

#[test]
fn render_shades_the_sky_and_leaves_the_start() {
    let sandbox = Sandbox::starter();
    sandbox.build();
    sandbox.modex(&["render", "data", "-o", "plain"]);
    sandbox.modex(&["render", "data", "-o", "shaded", "--reach"]);
    let [(width, plain), (_, shaded)] =
        ["plain", "shaded"].map(|folder| sandbox.picture(&format!("{folder}/meadow.png")));
    let is_shaded = |x: usize, y: usize| plain[y * width + x] != shaded[y * width + x];
    assert!(is_shaded(72, 16) && !is_shaded(72, 250));
}

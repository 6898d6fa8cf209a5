//! Backdrops, liquids, light, copper bars, shaking and the strip, by what the monitor is sent.

use tommy::data::episode::{Cycle, LevelExtras, Placement};
use tommy::data::{Attributes, Backdrop, Bitmap, BuiltIn, Darkness, DataSet, Level, Map, Sky};
use tommy::data::{Tiles, Water, as_displayed};
use tommy::view::Look;
use tommy::world::{Content, Keys};
use vga_modex::pc::Speed;
use vga_modex::vga::{Frame, Rgb};

use crate::pictures::Studio;
use crate::support::Computer;

const COLUMNS: usize = 70;
/// The pixel row of the floor, and the column in which Tommy starts.
const FLOOR: i32 = 400;
const START: i32 = 480;
/// The height of the playing field above a strip.
const FIELD: usize = 180;

// Colours that no sprite has.
const WALL: u8 = 180;
const MOSS: u8 = 181;
const VINE: u8 = 182;
const SKY: u8 = 183;
const LAVA: Cycle = Cycle {
    first: 184,
    count: 4,
    period: 2,
};
/// Each backdrop has 8 colours from here on.
const PAINTED: u8 = 190;
const WET: std::ops::Range<u8> = 224..255;

const DEVICES: &str = r#"
[devices.pond]
liquid = { speed = 1 }
[devices.magma]
liquid = { speed = 1 }
always = { deadly = true }
[devices.tide]
mark = true
beat = { on = 50, off = 50 }
[devices.lamp]
always = { light = 200 }
[devices.quake]
beat = { on = 9, off = 9 }
on = { shake = 4 }
[devices.veil]
cover = true
triggers = ["touch"]
[devices.portal]
triggers = ["touch"]
teleports = true
[devices.ferry]
travel = { speed = 3 }
always = { solid = "top", clip = { strip = "coin", frames = [0] } }
"#;

/// An open level with a floor, a few half-open cells and some foreground.
struct Set(Level);

impl Set {
    fn new() -> Self {
        let mut map = Map::new(COLUMNS, 34);
        for (column, row) in (0..COLUMNS).flat_map(|x| (0..34).map(move |y| (x, y))) {
            let is_wall = row >= FLOOR as usize / 16 || column % (COLUMNS - 1) == 0;
            let tile = if is_wall {
                1
            } else {
                2 * u8::from(column % 7 == row % 5)
            };
            map.set(column, row, tile, (column % 9 == 7).then_some(0));
        }
        let mut level = Level::new("set", map);
        let tile = |pixel: fn(usize) -> u8| Bitmap::new(16, 16, (0..256).map(pixel).collect());
        level.background.pictures[1] = tile(|_| WALL);
        level.background.attributes[1] = Attributes::SOLID;
        level.background.pictures[2] = tile(|at| if at % 3 == 0 { MOSS } else { 0 });
        let mut front = Tiles::blank(28);
        front.pictures[0] = tile(|at| if at % 16 < 5 { VINE } else { 0 });
        level.foreground = Some(front);
        level.palette = first_steps().levels[0].palette;
        for index in WALL..=u8::MAX {
            let colour = [index.wrapping_mul(37), index.wrapping_mul(91), index];
            level.palette[usize::from(index)] = as_displayed(colour);
        }
        let extras = LevelExtras::parse("version = 1\nobjects = []").unwrap();
        level.extras = Some(LevelExtras {
            cycles: vec![LAVA],
            ..extras
        });
        level.scenery.lava = Some(LAVA);
        level.scenery.water = Some(Water {
            tint: Water::USUAL_TINT,
            colours: WET.collect(),
        });
        level.scenery.sky = Some(Sky {
            colour: SKY,
            copper: Vec::new(),
            backdrops: Vec::new(),
        });
        Self(level).put("start", [START, FLOOR - 16, 16, 16])
    }

    fn put(mut self, kind: &str, [x, y, width, height]: [i32; 4]) -> Self {
        let objects = &mut self.0.extras.as_mut().unwrap().objects;
        objects.push(Placement {
            kind: kind.into(),
            x,
            y,
            width,
            height,
            ..Placement::default()
        });
        self
    }

    fn with_last(mut self, change: impl FnOnce(&mut Placement)) -> Self {
        change(self.0.extras.as_mut().unwrap().objects.last_mut().unwrap());
        self
    }

    fn with_backdrops(mut self) -> Self {
        let layer = |number: u8, (width, height): (usize, usize), parallax, drift, repeats| {
            let pixel = |at: usize| match (at % width * 3 + at / width * 5) % 11 {
                _ if number == 2 && at < width => PAINTED + 16 + u8::from(at % 9 == 5),
                _ if number > 0 && at / width == height - 1 => PAINTED + 8 * number,
                8.. if number > 0 => 0,
                _ if number == 1 && at / width < 9 => 0,
                shade => PAINTED + 8 * number + shade as u8 % 8,
            };
            Backdrop {
                offset: [70 * i32::from(number), 30],
                parallax,
                drift,
                repeats,
                picture: Bitmap::new(width, height, (0..width * height).map(pixel).collect())
                    .into(),
            }
        };
        self.0.scenery.sky.as_mut().unwrap().backdrops = vec![
            layer(0, (7, 40), [100, 100], [-500, 250], [true, true]),
            layer(1, (300, 50), [500, 0], [0, 0], [true, false]),
            layer(2, (200, 60), [750, 125], [0, 0], [false, false]),
        ];
        self
    }

    fn with_copper(mut self) -> Self {
        self.0.scenery.sky.as_mut().unwrap().copper = vec![[255, 0, 0], [0, 255, 0], [0, 0, 255]];
        self
    }

    fn content(self) -> Content {
        let mut data = first_steps();
        let rules = data.extras.rules.take().unwrap().text().to_owned() + DEVICES;
        data.extras
            .add_text("rules.toml", rules.as_bytes())
            .unwrap();
        data.extras.identity = None;
        data.levels = vec![self.0];
        Content::new(data)
    }
}

fn first_steps() -> DataSet {
    DataSet::load(&BuiltIn::FirstSteps.files()).unwrap()
}

fn steady() -> Look {
    Look {
        flashing: false,
        ..Look::default()
    }
}

fn smooth() -> Look {
    Look {
        pictures_per_frame: 2,
        ..Look::default()
    }
}

/// Every speed, and then the inspector's way of drawing.
fn on_every_machine(content: &Content, look: Look) -> impl Iterator<Item = Studio<'_>> {
    let machines = Speed::ALL.map(|speed| (speed, false)).into_iter();
    (machines.chain([(Speed::Unlimited, true)])).map(move |(speed, is_inspected)| {
        let mut studio = Studio::new(content, 0, look.clone());
        studio.display.machine().set_speed(speed);
        studio.display.machine().set_inspected(is_inspected);
        studio
    })
}

fn field_pixels() -> impl Iterator<Item = (usize, usize)> {
    (0..FIELD).flat_map(|y| (0..320).map(move |x| (x, y)))
}

fn rgb(picture: &Frame) -> Vec<u32> {
    let mut pixels = vec![0; 320 * 200];
    picture.write_rgb(&mut pixels);
    pixels
}

impl Studio<'_> {
    /// The map pixel at the screen's top left.
    fn corner(&self) -> (i32, i32) {
        let camera = self.game.playthrough().world.camera();
        (camera.x.position(), camera.y.position() + 20)
    }

    fn picture(&mut self) -> Frame {
        self.display.picture().unwrap().clone()
    }

    /// Every picture that the beam draws while `keys` are held.
    fn shoot(&mut self, keys: Keys, frames: usize) -> Vec<Frame> {
        self.hold(keys, 2);
        self.film.0.borrow_mut().clear();
        self.hold(keys, frames);
        self.film.0.take()
    }
}

#[test]
fn each_backdrop_scrolls_and_drifts_at_its_own_rate_behind_the_tiles() {
    let content = Set::new().with_backdrops().content();
    let level = &content.data().levels[0];
    let mut studio = Studio::new(&content, 0, Look::default());
    let pictures = Vec::from_iter(
        level
            .scenery
            .backdrops()
            .iter()
            .map(|it| it.picture.unpack()),
    );
    let mut layers_seen = [false; 3];
    for keys in [Keys::RIGHT, Keys::LEFT, Keys::LEFT, Keys::LEFT, Keys::UP] {
        let picture = studio.hold(keys, 21).pop().unwrap();
        let (camera, steps) = (studio.corner(), studio.game.playthrough().world.clock());
        let seen = |(backdrop, it): (&Backdrop, &Bitmap), x: usize, y: usize| {
            let place = |axis: usize, pixel: usize, camera: i32, size: usize| {
                let moved = backdrop.parallax[axis] * camera - backdrop.drift[axis] * steps as i32;
                let at = pixel as i32 - backdrop.offset[axis] + moved.div_euclid(1000);
                match backdrop.repeats[axis] {
                    true => at.rem_euclid(size as i32) as usize,
                    false => at as usize,
                }
            };
            let x = place(0, x, camera.0, it.width());
            match place(1, y, camera.1, it.height()) {
                y if y < it.height() || x >= it.width() => it.pixel(x, y),
                // The first pixel of an outermost row has its commonest colour.
                y => it.pixel(0, (y as i32).clamp(0, it.height() as i32 - 1) as usize),
            }
        };
        // Tommy is further down.
        for (x, y) in field_pixels().filter(|&(_, y)| y < 80) {
            let (map_x, map_y) = (camera.0 + x as i32, camera.1 + y as i32);
            let tile =
                &level.background.pictures[level.map.background(map_x / 16, map_y / 16) as usize];
            let layers = level.scenery.backdrops().iter().zip(&pictures).rev();
            let expected = [tile.pixel(map_x as usize % 16, map_y as usize % 16)]
                .into_iter()
                .chain(layers.map(|it| seen(it, x, y)))
                .find(|&it| it != 0);
            let shown = picture.pixel(x, y);
            assert!(shown == VINE || Some(shown) == expected, "at {x}, {y}");
            if let Some(painted) = shown.checked_sub(PAINTED) {
                layers_seen[usize::from(painted / 8)] = true;
            }
        }
    }
    assert_eq!(layers_seen, [true; 3]);
}

#[test]
fn a_moving_backdrop_repaints_only_the_cells_that_show_it() {
    const STRAY: u8 = 255;
    let content = Set::new().with_backdrops().content();
    let mut studio = Studio::new(&content, 0, Look::default());
    studio.hold(Keys::NONE, 3);
    studio.display.machine().vga_mut().memory_mut()[20 * 352..500 * 352].fill(STRAY);
    let picture = studio.hold(Keys::NONE, 2).pop().unwrap();
    let floor = (FLOOR - studio.corner().1) as usize;
    assert!(field_pixels().all(|(x, y)| (picture.pixel(x, y) == STRAY) == (y >= floor)));
}

#[test]
fn with_every_effect_each_picture_equals_a_complete_repaint() {
    let set = (Set::new().with_backdrops().with_copper())
        .put("pond", [16, FLOOR - 90, 600, 200])
        .put("tide", [32, FLOOR - 10, 16, 10])
        .put("pond", [700, FLOOR - 40, 90, 40])
        .put("magma", [300, FLOOR + 20, 500, 40])
        .put("quake", [START, FLOOR - 16, 16, 16])
        .put("veil", [540, FLOOR - 70, 50, 70])
        .put("sign", [START + 130, FLOOR - 16, 16, 16])
        .with_last(|sign| sign.text = "Read me".into())
        .put("ferry", [400, FLOOR - 30, 40, 8])
        .with_last(|ferry| ferry.path = vec![(130, -20)]);
    let (content, mut random) = (set.content(), fastrand::Rng::with_seed(15));
    for look in [Look::default(), smooth()] {
        let mut studio = Studio::new(&content, 0, look);
        for _ in 0..60 {
            let keys = Keys::from_bits_truncate(random.u16(..) & random.u16(..)) - Keys::WARP;
            studio.hold(keys, random.usize(..20));
            studio.film.0.borrow_mut().clear();
            let playthrough = studio.game.playthrough().clone();
            let mut afresh = Studio::at(&content, playthrough, Look::default());
            assert!(studio.hold(keys, 1) == afresh.hold(keys, 1));
            assert!(studio.picture() == afresh.picture());
        }
    }
}

#[test]
fn water_by_the_dac_looks_just_like_water_by_recolouring_on_every_machine() {
    let flood = |pools: &[[i32; 2]]| {
        let put = |set: Set, &[x, width]: &[i32; 2]| set.put("pond", [x, FLOOR - 70, width, 200]);
        pools
            .iter()
            .fold(Set::new().with_backdrops().with_copper(), put)
            .content()
    };
    // The seam between two pools keeps either from spanning the window.
    let (whole, halves) = (flood(&[[16, 1000]]), flood(&[[16, 500], [516, 500]]));
    let mut recoloured = Studio::new(&halves, 0, Look::default());
    recoloured.hold(Keys::RIGHT, 9);
    let recoloured = recoloured.picture();
    let wall_on = |picture: &Frame, row: usize| picture.scan_line(2 * row).colours[WALL as usize];
    assert_eq!(wall_on(&recoloured, 0), wall_on(&recoloured, 150));
    assert!(WET.contains(&recoloured.pixel(5, 150)));
    for mut studio in on_every_machine(&whole, Look::default()) {
        studio.hold(Keys::RIGHT, 9);
        let picture = studio.picture();
        assert_eq!(picture.pixel(5, 150), WALL);
        assert_ne!(wall_on(&picture, 0), wall_on(&picture, 150));
        assert!(rgb(&picture) == rgb(&recoloured));
        // The beam is served while the next page is being drawn, too.
        let film = studio.shoot(Keys::LEFT, 12);
        let is_wet = |it: &Frame| {
            (140..FIELD)
                .all(|y| it.colour(2, y) == picture.colour(5, 150) || it.pixel(2, y) != WALL)
        };
        assert!(film.len() >= 12 && film.iter().all(is_wet));
        assert!(film.iter().all(|it| wall_on(it, FIELD) == wall_on(it, 0)));
    }
}

#[test]
fn a_pool_tints_only_itself_and_its_surface_moves() {
    let pools = [[420, FLOOR - 60, 50, 60], [560, FLOOR - 100, 70, 30]];
    let content = Set::new()
        .put("pond", pools[0])
        .put("pond", pools[1])
        .content();
    let mut studio = Studio::new(&content, 0, Look::default());
    let pictures = studio.hold(Keys::NONE, 12);
    let (left, top) = studio.corner();
    for (x, y) in field_pixels() {
        let holds = |margin: i32| {
            pools.iter().any(|[min_x, min_y, width, height]| {
                (*min_x..min_x + width).contains(&(left + x as i32))
                    && (min_y + margin..min_y + height).contains(&(top + y as i32))
            })
        };
        let is_wet = WET.contains(&pictures[11].pixel(x, y));
        assert!(if is_wet { holds(-2) } else { !holds(2) }, "at {x}, {y}");
    }
    let surface = |picture: &Frame| {
        Vec::from_iter(
            picture
                .rows()
                .nth((pools[1][1] - top) as usize)
                .unwrap()
                .to_vec(),
        )
    };
    assert_ne!(surface(&pictures[4]), surface(&pictures[11]));
}

#[test]
fn lava_hides_what_is_in_it_and_flows_by_its_colours_alone() {
    let content = Set::new()
        .put("magma", [16, FLOOR + 16, 1000, 90])
        .content();
    for (look, flows) in [(Look::default(), true), (steady(), false)] {
        let pictures = Studio::new(&content, 0, look).hold(Keys::NONE, 6);
        let deep = |picture: &Frame| picture.rows().nth(170).unwrap().to_vec();
        assert!(
            deep(&pictures[3])
                .iter()
                .all(|&it| it == VINE || LAVA.indices().contains(&it.into()))
        );
        assert_eq!(deep(&pictures[3]), deep(&pictures[5]));
        assert_eq!(
            pictures[3].colour(9, 170) != pictures[5].colour(9, 170),
            flows
        );
    }
}

#[test]
fn copper_bars_are_on_the_same_lines_in_every_picture_of_every_machine() {
    let content = Set::new().with_copper().content();
    let sky =
        |picture: &Frame| Vec::from_iter(picture.scan_lines().map(|it| it.colours[SKY as usize]));
    let still = sky(&Studio::new(&content, 0, steady()).picture());
    assert!(std::collections::HashSet::<_>::from_iter(&still).len() > 20);
    assert!(still.chunks(2).all(|row| row[0] == row[1]));
    for mut studio in on_every_machine(&content, steady()) {
        let film = studio.shoot(Keys::RIGHT, 10);
        assert!(film.len() >= 10 && film.iter().all(|it| sky(it) == still));
    }
    let film = Studio::new(&content, 0, smooth()).shoot(Keys::NONE, 4);
    assert!(film.windows(2).all(|pair| sky(&pair[0]) != sky(&pair[1])));
}

#[test]
fn a_dark_level_brightens_near_a_light_but_glowing_colours_never_change() {
    let mut set = Set::new().put("lamp", [START + 300, FLOOR - 32, 16, 16]);
    set.0.palette[WALL as usize] = [203, 203, 203];
    let glow = set.0.palette[MOSS as usize];
    set.0.scenery.darkness = Some(Darkness {
        far: [64; 3],
        near: [255; 3],
        glow: vec![glow],
    });
    let content = set.content();
    for (look, flickers) in [(Look::default(), true), (steady(), false)] {
        let mut studio = Studio::new(&content, 0, look);
        let mut walls = Vec::new();
        for _ in 0..140 {
            let is_there = studio.game.playthrough().world.tommy().x > START + 270;
            studio.hold(if is_there { Keys::NONE } else { Keys::RIGHT }, 1);
            let dac = studio.display.machine().vga().palette();
            assert_eq!(dac[MOSS as usize], Rgb::from_8bit(glow));
            assert_eq!(dac[15], Rgb([63; 3]));
            walls.push(dac[WALL as usize].0[0]);
        }
        assert_eq!(walls[0], 12);
        assert!(walls.windows(2).all(|it| it[0].abs_diff(it[1]) <= 4));
        let beside = &walls[110..];
        assert!(beside.iter().all(|it| (46..=50).contains(it)), "{walls:?}");
        assert_eq!(beside.iter().any(|&it| it != beside[0]), flickers);
    }
}

#[test]
fn a_shake_moves_the_playing_field_but_not_the_strip_unless_flashing_is_off() {
    let content = Set::new()
        .put("quake", [START, FLOOR - 16, 16, 16])
        .content();
    for (look, swing) in [(Look::default(), 8), (steady(), 0)] {
        let pictures = Studio::new(&content, 0, look).hold(Keys::NONE, 40);
        let floor = |it: &Frame| it.rows().position(|row| row.contains(&WALL)).unwrap();
        let floors = || pictures.iter().map(floor);
        assert_eq!(floors().max().unwrap() - floors().min().unwrap(), swing);
        let has_first_strip = |it: &Frame| it.rows().skip(FIELD).eq(pictures[0].rows().skip(FIELD));
        assert!(pictures.iter().all(has_first_strip));
    }
}

#[test]
fn a_rider_keeps_his_place_on_a_platform_in_the_pictures_between_steps() {
    let mut set = (Set::new().put("ferry", [START - 16, FLOOR - 60, 48, 16]))
        .with_last(|ferry| ferry.path = vec![(200, -90)]);
    set.0.extras.as_mut().unwrap().objects[0].y -= 60;
    set.0.foreground = None;
    let content = set.content();
    let film = Studio::new(&content, 0, smooth()).shoot(Keys::NONE, 20);
    // Between them the two have all the pixels that are not the level's.
    let figures = |picture: &Frame| {
        let pixels = Vec::from_iter(field_pixels().filter(|&(x, y)| picture.pixel(x, y) < WALL));
        let (left, top) = (pixels.iter().map(|it| it.0).min().unwrap(), pixels[0].1);
        Vec::from_iter(pixels.iter().map(|(x, y)| (x - left, y - top)))
    };
    assert!(film.windows(2).all(|it| !it[0].rows().eq(it[1].rows())));
    // His breathing changes his outline from step to step, but never between two.
    let (between, at_steps): (Vec<_>, Vec<_>) = film
        .iter()
        .map(figures)
        .enumerate()
        .partition(|it| it.0 % 2 == 0);
    let odd_ones = between
        .iter()
        .filter(|it| at_steps.iter().all(|other| other.1 != it.1));
    assert_eq!(odd_ones.count(), 0);
}

#[test]
fn nothing_in_the_strip_covers_the_playing_field() {
    let long = "A sign of many words, which takes more than the two lines that a strip has room for at once.";
    let signed = |text: &str| {
        (Set::new().put("sign", [START + 20, FLOOR - 16, 16, 16]))
            .with_last(|sign| sign.text = text.into())
            .content()
    };
    let (blank, wordy) = (signed(""), signed(long));
    let bare = Studio::new(&blank, 0, Look::default()).hold(Keys::HIDE_SCORE, 130);
    let plain = Studio::new(&blank, 0, Look::default()).hold(Keys::NONE, 130);
    let reading = Studio::new(&wordy, 0, Look::default()).hold(Keys::NONE, 130);
    let strip = |picture: &Frame| Vec::from_iter(picture.rows().skip(FIELD).flatten().copied());
    for frame in [0, 129] {
        for picture in [&plain[frame], &reading[frame]] {
            assert!(
                picture
                    .rows()
                    .take(FIELD)
                    .eq(bare[frame].rows().skip(200 - FIELD))
            );
        }
        assert!(strip(&plain[frame]) != strip(&reading[frame]));
    }
    assert!(strip(&reading[0]) != strip(&reading[129]), "the page turns");
}

#[test]
fn a_teleport_has_no_picture_on_the_way() {
    let set = (Set::new().with_backdrops()).put("portal", [START + 40, FLOOR - 32, 16, 32]);
    let content = set.with_last(|it| it.path = vec![(90, 0)]).content();
    let (mut studio, mut teleports) = (Studio::new(&content, 0, smooth()), 0);
    let x = |studio: &Studio| studio.game.playthrough().world.tommy().x;
    for _ in 0..25 {
        let before = x(&studio);
        let last = studio.hold(Keys::RIGHT, 1).remove(0);
        let on_the_way = studio.film.0.borrow_mut().pop().unwrap();
        let has_jumped = x(&studio) > before + 32;
        assert!(before < START + 10 || on_the_way.rows().eq(last.rows()) == has_jumped);
        teleports += u32::from(has_jumped);
    }
    assert_eq!(teleports, 1);
}

#[test]
fn water_bars_and_the_strip_stay_under_a_menu_and_fade_with_the_rest() {
    let mut set = Set::new().put("pond", [16, FLOOR - 10, 1000, 100]);
    // With so many, some are always above the water.
    set.0.scenery.sky.as_mut().unwrap().copper = vec![[255, 130, 40]; Sky::MOST_LAYERS];
    let computer = Computer::new();
    for (name, bytes) in set.content().data().to_files() {
        computer.write(&format!("set/{name}"), bytes);
    }
    let script = "wait 800; press space; wait 500; press f5; wait 2500; screenshot play.png; \
                  press esc; wait 600; screenshot menu.png; press f9; wait 60; screenshot fade.png";
    computer.play(&["--data", "set", "--level", "1"], script);
    let [play, menu, fade] = ["play.png", "menu.png", "fade.png"].map(|it| computer.picture(it));
    let left_edge = |picture: &[[u8; 3]], rows: std::ops::Range<usize>| {
        Vec::from_iter(rows.flat_map(|y| &picture[y * 320..][..60]).copied())
    };
    assert!(play != menu && left_edge(&play, 140..200) == left_edge(&menu, 140..200));
    let colours = |picture| std::collections::HashSet::<_>::from_iter(left_edge(picture, 0..110));
    assert!(colours(&menu).len() > 10 && colours(&fade).len() > 6);
    let brightest = |picture| left_edge(picture, 0..200).into_iter().flatten().max();
    assert!(brightest(&fade) < Some(200) && brightest(&menu) == Some(255));
}

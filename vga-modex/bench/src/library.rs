//! The parts of the library that workloads a to i leave out. No peer is timed here.

use std::hint::black_box;
use std::io::Write;
use std::time::Duration;

use vga_modex::fastgraph::{Fastgraph, Image, Mode, Rect};
use vga_modex::host::Scaler;
use vga_modex::pc::Monitor;
use vga_modex::picture::{self, Art, Bitmap, Font, pcx};
use vga_modex::sound::Song;
use vga_modex::vga::Rgb;
use vga_modex::vga::port::{DISPLAY_IDLE, INPUT_STATUS_1, VERTICAL_RETRACE};
use vga_modex::{Closed, Machine};

use crate::Outcome;
use crate::peers::{Contender, Ours, VIDEO_MEMORY, fastgraph};
use crate::scene::{PAGE_HEIGHT, PAGE_WIDTH, SPRITE_HEIGHT, SPRITE_WIDTH, Scene, TILE};
use crate::timing::race;

type Job = (String, Box<dyn FnMut()>);

const SONG: &str = include_str!("../../../assets/audio/title.song");
const LAYOUTS: [(&str, Mode); 3] = [
    ("Mode X", Mode::X320x240),
    ("mode 13h", Mode::Linear320x200),
    ("16 colours", Mode::Ega320x200),
];

pub fn report(scene: &'static Scene, out: &mut impl Write) -> Outcome {
    let sections = [
        ("Odd sizes and positions", odd_sizes(scene)),
        ("Drawing in each memory layout", layouts(scene)),
        ("Bitmaps, fonts and files", assets(scene)?),
        ("One frame of the beam", beam(scene)),
        ("The host's share of a frame", host(scene)?),
    ];
    for (title, jobs) in sections {
        writeln!(out, "\n{title:<58}{:>12}", "Microseconds")?;
        let (names, mut jobs): (Vec<_>, Vec<_>) = jobs.into_iter().unzip();
        for (name, time) in names.iter().zip(race(&mut jobs)) {
            writeln!(out, "  {name:<56}{time:>12.2}")?;
        }
    }
    Ok(())
}

fn job(
    name: impl Into<String>,
    mut fg: Fastgraph,
    mut work: impl FnMut(&mut Fastgraph) + 'static,
) -> Job {
    (name.into(), Box::new(move || work(black_box(&mut fg))))
}

/// A mode with noise in all of memory.
fn noisy(scene: &Scene, mode: Mode) -> Fastgraph {
    let mut fg = fastgraph();
    fg.set_mode(mode);
    let memory = fg.machine_mut().vga_mut().memory_mut();
    memory
        .iter_mut()
        .zip(scene.background.iter().cycle())
        .for_each(|(byte, &noise)| *byte = noise);
    fg.set_colour(9);
    fg
}

/// Draws an image of that many bytes by rows at each of the scene's sprite positions.
fn at_each_sprite(
    scene: &'static Scene,
    (width, height): (usize, usize),
    draw: impl Fn(&mut Fastgraph, &Image<&[u8]>),
) -> impl FnMut(&mut Fastgraph) {
    let image = Image::bottom_up(scene.frames.as_flattened(), width, height)
        .expect("the frames are larger");
    move |fg| {
        for sprite in &scene.sprites {
            fg.move_to((sprite.x, sprite.y + height as i32 - 1));
            draw(fg, &image);
        }
    }
}

fn odd_sizes(scene: &'static Scene) -> Vec<Job> {
    let page = || Ours::new(scene).fg;
    let mut jobs = Vec::new();
    for size @ (width, height) in [
        (SPRITE_WIDTH, SPRITE_HEIGHT),
        (33, 39),
        (23, 56),
        (13, 11),
        (3, 3),
    ] {
        let name = format!("100 clipped sprites of {width}x{height}");
        jobs.push(job(
            &name,
            page(),
            at_each_sprite(scene, size, |fg, image| fg.clip_image(image)),
        ));
        jobs.push(job(
            name + ", mirrored as drawn",
            page(),
            at_each_sprite(scene, size, |fg, image| fg.flip_image(image)),
        ));
    }
    let tile_at =
        |x: usize, y: usize| Rect::with_size((x as i32, y as i32), TILE as i32, TILE as i32);
    jobs.push(job(
        "330 tiles copied from another page",
        page(),
        move |fg| {
            scene.for_each_cell(|x, y, tile| {
                fg.transfer(tile_at(tile * 8, 0), tile_at(x, y).bottom_left(), 1, 0)
            });
        },
    ));
    jobs.push(job(
        "330 keyed tiles copied to odd columns",
        page(),
        move |fg| {
            fg.set_transparent_mask(1);
            scene.for_each_cell(|x, y, tile| {
                fg.transfer_keyed(tile_at(tile, 0), tile_at(x + 3, y).bottom_left(), 2, 0)
            });
        },
    ));
    jobs.push(job(
        "one 333x217 block copied to another page",
        page(),
        |fg| {
            fg.transfer(Rect::with_size((1, 3), 333, 217), (13, 230), 1, 0);
        },
    ));
    jobs
}

fn layouts(scene: &'static Scene) -> Vec<Job> {
    let mut jobs = Vec::new();
    for (layout, mode) in LAYOUTS {
        let mut add = |name: &str, work: Box<dyn FnMut(&mut Fastgraph)>| {
            jobs.push(job(format!("{layout}: {name}"), noisy(scene, mode), work));
        };
        let sprite_size = (
            noisy(scene, mode).image_size(SPRITE_WIDTH, 1),
            SPRITE_HEIGHT,
        );
        add(
            "a 317x197 rectangle",
            Box::new(|fg| fg.rect(Rect::with_size((1, 1), 317, 197))),
        );
        add(
            "100 clipped sprites of 32x40",
            Box::new(at_each_sprite(scene, sprite_size, |fg, image| {
                fg.clip_image(image)
            })),
        );
        add(
            "the same, mirrored as drawn",
            Box::new(at_each_sprite(scene, sprite_size, |fg, image| {
                fg.flip_image(image)
            })),
        );
        let bitmap = Bitmap::new(SPRITE_WIDTH, SPRITE_HEIGHT, scene.frames[0].to_vec());
        add(
            "the same with draw_bitmap",
            Box::new(move |fg| {
                (scene.sprites.iter()).for_each(|it| fg.draw_bitmap(&bitmap, (it.x, it.y)))
            }),
        );
        add(
            "a 160x100 block copy",
            Box::new(|fg| fg.transfer(Rect::with_size((0, 0), 160, 100), (160, 199), 0, 0)),
        );
        add(
            "100 lines",
            Box::new(|fg| {
                scene
                    .sprites
                    .iter()
                    .for_each(|sprite| fg.line_to((sprite.x, sprite.y)))
            }),
        );
        add(
            "10,000 points",
            Box::new(|fg| (0..10_000).for_each(|at| fg.point((at % 313, at % 199)))),
        );
        add("1,000 characters", Box::new(|fg| fg.text([b'#'; 1000])));
        add(
            "64,000 calls of poke",
            Box::new(|fg| {
                let pc = fg.machine_mut();
                (0..64_000).for_each(|at| pc.poke(VIDEO_MEMORY + at, at as u8));
            }),
        );
        add(
            "write_memory of 64,000 bytes",
            Box::new(|fg| {
                (fg.machine_mut()).write_memory(VIDEO_MEMORY, &scene.background[..64_000])
            }),
        );
    }
    jobs
}

fn assets(scene: &'static Scene) -> Outcome<Vec<Job>> {
    fn timed<T>(name: &str, work: impl Fn() -> T + 'static) -> Job {
        (name.into(), Box::new(move || _ = black_box(work())))
    }
    let sky = include_bytes!("../../../tools/starter-game/assets/sky.png");
    let picture = picture::decode(sky)?.picture;
    let (pcx, gif) = (
        pcx::encode(&picture)?,
        picture::gif::encode(picture).ok_or("no GIF")?,
    );
    let sheet = Bitmap::new(PAGE_WIDTH, PAGE_HEIGHT, scene.background.to_vec());
    let ring = Bitmap::from_fn(32, 40, |x, y| ((x + y) % 2) as u8);
    let (font, art) = (Font::bios(8).proportional(1), Art::decode(sky)?);
    Ok(vec![
        timed("reading a 320x240 PCX file", move || Art::decode(&pcx)),
        timed("the same as GIF", move || Art::decode(&gif)),
        timed("the same as PNG", || Art::decode(sky)),
        timed("fitting it to a palette", move || {
            art.fitted_to(&art.palette)
        }),
        timed("cutting a sheet into 330 cells", move || {
            sheet.cells(TILE, TILE)
        }),
        timed("rendering 30 letters, shaded and outlined", move || {
            (font
                .render("Sphinx of black quartz, judge!")
                .shaded(&[5, 6]))
            .outlined(1, 1)
        }),
        timed("two sprites of 32x40 that just fail to touch", move || {
            ring.touches((0, 0), &ring, black_box((1, 0)))
        }),
    ])
}

fn beam(scene: &'static Scene) -> Vec<Job> {
    let frame = |name: &str, mode: Mode, work: fn(&mut Machine) -> Result<(), Closed>| {
        job(name, noisy(scene, mode), move |fg| {
            work(fg.machine_mut()).expect("a headless machine stays open")
        })
    };
    vec![
        frame("Mode X, 320x240", Mode::X320x240, Machine::wait_retrace),
        frame(
            "mode 13h, 320x200",
            Mode::Linear320x200,
            Machine::wait_retrace,
        ),
        frame(
            "16 colours, 640x480",
            Mode::Vga640x480,
            Machine::wait_retrace,
        ),
        frame("text, 720x400", Mode::Text80x25, Machine::wait_retrace),
        frame(
            "Mode X, polling the status port throughout",
            Mode::X320x240,
            |pc| wait_for_rise(pc, VERTICAL_RETRACE),
        ),
        frame(
            "Mode X, polling and changing a colour on every line",
            Mode::X320x240,
            copper_bars,
        ),
    ]
}

fn wait_for_rise(pc: &mut Machine, bit: u8) -> Result<(), Closed> {
    while pc.inb(INPUT_STATUS_1)? & bit != 0 {}
    while pc.inb(INPUT_STATUS_1)? & bit == 0 {}
    Ok(())
}

fn copper_bars(pc: &mut Machine) -> Result<(), Closed> {
    for line in 0..pc.vga().timing().display_lines {
        wait_for_rise(pc, DISPLAY_IDLE)?;
        pc.set_dacs(0, &[Rgb([line as u8 % 64; 3])]);
    }
    wait_for_rise(pc, VERTICAL_RETRACE)
}

fn host(scene: &'static Scene) -> Outcome<Vec<Job>> {
    let mut jobs = Vec::new();
    for size @ (width, height) in [(960, 720), (1920, 1080)] {
        // Two pictures take turns, so that no line is the same as last time.
        let mut ours = Ours::new(scene);
        let frames = [Ours::copy_background, Ours::draw_tiles].map(|draw| {
            draw(&mut ours);
            ours.fg.machine_mut().vga_mut().scan_now().clone()
        });
        let (mut scaler, mut turn) = (Scaler::default(), 0);
        let scale = move || {
            turn ^= 1;
            black_box(scaler.scale(&frames[turn], size, Monitor::default()));
        };
        jobs.push((
            format!("scaling 320x200 to a {width}x{height} window"),
            Box::new(scale) as Box<dyn FnMut()>,
        ));
    }

    let mut pc = Machine::headless();
    pc.sound_mut().set_output_rate(Some(48_000));
    pc.sound_mut().play_song(&Song::parse(SONG)?);
    let (mut sound, mut now) = (pc.sound().clone(), pc.now());
    let play = move || {
        now += Duration::from_secs(1) / 70;
        sound.advance_to(now);
        black_box(sound.take_samples());
    };
    jobs.push((
        "1/70 s of the title song on the FM chip, at 48 kHz".into(),
        Box::new(play),
    ));
    Ok(jobs)
}

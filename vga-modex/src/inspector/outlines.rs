//! The rectangles that are drawn on memory: the visible window, the next one, and a program's marks.

use super::canvas::ink;
use super::facts::Fact;
use super::moment::Moment;
use crate::pc::Mark;
use crate::vga::Source;

const MARK_COLOURS: [u32; 9] = [
    0x55_DDFF, 0x66_FF66, 0xFF_66FF, 0xFF_AA33, 0xAA_88FF, 0xFF_FF55, 0x88_AAAA, 0xFF_99AA,
    0xB0_D070,
];
pub(super) const NEXT: &str = "next";
const NEXT_COLOUR: u32 = 0xFF_E066;

/// What the beam is reading, what it will read next and the program's marks, each with its colour.
pub(super) fn outlines(moment: &Moment) -> Vec<(Mark, u32)> {
    let (vga, sources) = (moment.vga, &moment.record.sources);
    let ((width, height), split) = (vga.screen_size(), vga.timing().split_line);
    let upper = (split / vga.lines_per_pixel_row()).min(height);
    let window = |label, source: Option<&Source>, height: usize, colour| {
        let (x, y) = vga.surface_place(*source.filter(|_| height > 0)?);
        let [x, y, width, height] = [x, y, width, height].map(|it| it as i32);
        Some((
            Mark {
                label,
                x,
                y,
                width,
                height,
            },
            colour,
        ))
    };
    let next = sources
        .first()
        .filter(|_| vga.start_address() != moment.record.start);
    let next = next.map(|&source| Source {
        counter: vga.start_address(),
        ..source
    });
    let mut outlines = Vec::from_iter(
        [
            window("visible", sources.first(), upper, ink::VALUE),
            window(
                "below the split",
                sources.get(split),
                height - upper,
                ink::VALUE,
            ),
            window(NEXT, next.as_ref(), upper, NEXT_COLOUR),
        ]
        .into_iter()
        .flatten(),
    );

    let mut labels = Vec::new();
    for mark in &moment.marks {
        if !labels.contains(&mark.label) {
            labels.push(mark.label);
        }
        let number = labels
            .iter()
            .take_while(|&&label| label != mark.label)
            .count();
        outlines.push((*mark, MARK_COLOURS[number % MARK_COLOURS.len()]));
    }
    outlines
}

/// A line for each label.
pub(super) fn answer(moment: &Moment) -> Vec<Fact> {
    let (mut outlines, mut facts) = (outlines(moment), Vec::new());
    while let Some(&(
        Mark {
            label,
            x,
            y,
            width,
            height,
        },
        _,
    )) = outlines.first()
    {
        facts.push(
            match outlines.extract_if(.., |it| it.0.label == label).count() {
                1 => Fact::new(label).say(format_args!("{width}x{height} at {x}, {y}")),
                count => Fact::new(label).say(count),
            },
        );
    }
    facts
}

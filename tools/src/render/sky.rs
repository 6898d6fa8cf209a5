//! What is behind a level's tiles.

use tommy_data::episode::Role;
use tommy_data::{Bitmap, Level, Moment, PICTURE_HEIGHT, PICTURE_WIDTH, Parallax, TILE_SIZE};

/// The size of the map, with its backdrops where they are while Tommy stands at the start.
pub fn sky(level: &Level) -> Bitmap {
    let (width, height) = (
        level.map.columns() * TILE_SIZE,
        level.map.rows() * TILE_SIZE,
    );
    let mut pixels = vec![0; width * height];
    if let Some(sky) = &level.scenery.sky {
        let mut objects = level.extras.iter().flat_map(|extras| &extras.objects);
        let start = objects.find(|it| Role::FIXTURES.contains(&(&it.kind, Role::Start)));
        let (x, y) = start.map_or((0, 0), |start| start.feet());
        let camera = [
            (x - PICTURE_WIDTH as i32 / 2).clamp(0, (width - PICTURE_WIDTH) as i32),
            (y - PICTURE_HEIGHT as i32 * 2 / 3).clamp(0, (height - PICTURE_HEIGHT) as i32),
        ];
        let parallax = Parallax::new(sky);
        let corners = parallax.corners(camera, Moment::default());
        for (row, y) in pixels.chunks_exact_mut(width).zip(0..) {
            parallax.paint_row(&corners, 0, y, row);
        }
    }
    Bitmap::new(width, height, pixels)
}

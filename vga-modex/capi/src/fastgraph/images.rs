//! Bitmaps and run-length images in the program's memory.

use vga_modex::fastgraph::Image;

use super::{draw, with};
use crate::boundary::{Ptr, misuse, size};

/// The image in the bytes that `take` gives for its size.
#[inline(always)]
fn image<B: AsRef<[u8]>>(width: i32, height: i32, take: impl FnOnce(usize) -> B) -> Image<B> {
    let (width, height) = (size(width, "width"), size(height, "height"));
    Image::bottom_up(take(width * height), width, height).unwrap_or_else(|error| misuse(error))
}

/// Defines the routines that take a bitmap, its width and its height.
macro_rules! bitmap_routines {
    ($slice:ident: $($name:ident => $method:ident,)*) => {
        export! {
            $(fn $name(bytes: Ptr, width: i32, height: i32) {
                let bytes = &mut { bytes };
                let image = &mut image(width, height, move |length| bytes.$slice(length));
                draw(|fg| fg.$method(image));
            })*
        }
    };
}

bitmap_routines! { slice:
    fg_drwimage => draw_image,
    fg_clpimage => clip_image,
    fg_revimage => reverse_image,
    fg_flpimage => flip_image,
    fg_putimage => put_image,
    fg_drawmap => draw_map,
}

bitmap_routines! { slice_mut:
    fg_getimage => get_image,
    fg_getmap => get_map,
}

export! {
    fn fg_imagesiz(width: i32, height: i32) -> usize {
        with(|fg| fg.image_size(size(width, "width"), size(height, "height")))
    }

    fn fg_display(bytes: Ptr, runs: i32, width: i32) {
        size(width, "width");
        let bytes = bytes.slice(2 * size(runs, "number of runs"));
        draw(|fg| fg.display(bytes, width));
    }

    /// Two runs take three bytes. A last one by itself takes two.
    fn fg_displayp(bytes: Ptr, runs: i32, width: i32) {
        size(width, "width");
        let runs = size(runs, "number of runs");
        let bytes = bytes.slice(runs + runs.div_ceil(2));
        draw(|fg| fg.display_packed(bytes, runs, width));
    }
}

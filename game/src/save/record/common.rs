//! Recording what the 1994 game and an episode both have.

use crate::save::schema;
use crate::world::episode::model::camera::GlidingCamera;
use crate::world::original::blink::Blink;
use crate::world::{Body, Camera, Content};

pub fn body(body: &Body, content: &Content) -> schema::Body {
    let picture = body.sprite.and_then(|sprite| content.frame_of(sprite));
    schema::Body {
        id: body.id,
        x: body.x,
        y: body.y,
        facing: body.facing,
        shape: body.shape.into(),
        width: body.width,
        height: body.height,
        bounding_width: body.bound,
        shift: body.shift,
        picture: picture.map(|(strip, frame)| schema::Picture::Frame {
            strip: strip.to_owned(),
            frame,
        }),
    }
}

pub fn camera(camera: &Camera, gliding: GlidingCamera) -> schema::Camera {
    schema::Camera {
        origin: (camera.x.origin, camera.y.origin),
        pan: (camera.x.pan, camera.y.pan),
        lead: gliding.lead,
        ground: gliding.ground,
        bounds: (gliding.bounds).map(|it| [it.min_x, it.max_x, it.min_y, it.max_y]),
    }
}

pub fn blink(blink: Blink) -> schema::Blink {
    schema::Blink {
        on: blink.is_on,
        silhouette: blink.is_silhouette,
        ticks: blink.timer.0,
        count: blink.count,
    }
}

pub fn shifts(shifts: &[i32]) -> Vec<(usize, i32)> {
    let shifts = shifts.iter().copied().enumerate();
    shifts.filter(|&(_, shift)| shift != 0).collect()
}

pub fn place((x, y): (i32, i32), facing: crate::world::Facing) -> schema::Place {
    schema::Place { x, y, facing }
}

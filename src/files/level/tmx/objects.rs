//! A map's objects, sorted into what plays, what is solid, what is only seen and what is left out.

use anyhow::Result;
use tiled::ObjectShape;

use super::{Conversion, IGNORE, Inherited, Placed, PlacedScenery};
use crate::{
    files::{
        level::{
            classes,
            geometry::{self, Transform},
            limits::TextCount,
            tileset::properties,
        },
        text::suggest,
    },
    sim::{Object, Shape, Tile},
};

#[derive(Default)]
pub struct Objects {
    pub things: Vec<Object>,
    pub solids: Vec<Object>,
    pub scenery: Vec<PlacedScenery>,
    pub warnings: Vec<String>,
}

enum Role {
    Thing,
    Solid,
    /// With the tile's place among the used ones.
    Scenery(u32),
    /// A text with no class is for the map's readers.
    Note,
    Unknown,
}

impl<'a> Conversion<'a> {
    pub(super) fn objects(&mut self, layers: &[(tiled::Layer<'a>, Inherited)]) -> Result<Objects> {
        let (mut sorted, mut text, mut layers_below) =
            (Objects::default(), TextCount::default(), 0);
        for (layer, inherited) in layers {
            layers_below += usize::from(layer.as_tile_layer().is_some());
            let transform = Transform {
                offset_px: inherited.offset_px - self.origin.as_vec2() * self.map_tile_px(),
                scale: self.scale(),
            };
            let first = sorted.scenery.len();
            for found in layer.as_object_layer().iter().flat_map(|it| it.objects()) {
                let (object, role) = self.read(&found, &layer.name, inherited, transform)?;
                text.add_object(&object)?;
                let mut warn = |what: &str| sorted.warnings.push(object.problem(what).to_string());
                match (role, found.tile_data()) {
                    _ if object.properties.is_on(IGNORE) => {}
                    (Role::Thing, _) => sorted.things.push(object),
                    (Role::Solid, _) => sorted.solids.push(object),
                    (Role::Unknown, _) => {
                        let hint = suggest(&object.class, self.info.object_classes.iter().copied());
                        warn(&format!("it has no class, and was left out; {hint}"));
                    }
                    (Role::Scenery(used), Some(tile)) if found.visible && inherited.shows() => {
                        if self.used[used as usize]
                            .matched
                            .id
                            .is_some_and(|id| !self.tileset.classes[id as usize].is_empty())
                        {
                            warn(
                                "as an object, this tile is only a picture; paint it in a tile layer",
                            );
                        }
                        let (quarters, size) = geometry::upright(&found, transform);
                        let placed = Placed {
                            used,
                            flip: geometry::flip(&tile, quarters),
                        };
                        sorted.scenery.push(PlacedScenery {
                            placed,
                            centre: object.centre,
                            size,
                            layers_below,
                        });
                    }
                    (Role::Scenery(_) | Role::Note, _) => {}
                }
            }
            // As in Tiled, what stands lower is nearer.
            let foot = |it: &PlacedScenery| it.centre.y + it.size.y / 2.0;
            sorted.scenery[first..].sort_by(|a, b| foot(a).total_cmp(&foot(b)));
        }
        Ok(sorted)
    }

    fn read(
        &mut self,
        found: &tiled::Object<'a>,
        layer: &str,
        inherited: &Inherited,
        transform: Transform,
    ) -> Result<(Object, Role)> {
        let (shape, centre, size) = geometry::geometry(found, transform);
        let mut object = Object {
            id: found.id(),
            layer: layer.to_owned(),
            class: found.user_type.clone(),
            name: found.name.clone(),
            centre,
            size,
            shape,
            ..Object::default()
        };
        if let ObjectShape::Text { text, .. } = &found.shape {
            if object.class.is_empty() {
                return Ok((object, Role::Note));
            }
            object.properties.0.insert("text".to_owned(), text.clone());
        }
        let mut used = None;
        if let Some(tile) = found.get_tile() {
            match self.use_tile(tile.get_tileset(), tile.id()) {
                Ok(place) => {
                    let flip = geometry::flip(&tile, geometry::quarter_turns(found).unwrap_or(0));
                    let id = self.used[place as usize].matched.id;
                    object.tile = id.map_or(Tile::NONE, |id| Tile::new(id, flip));
                    object.properties = self.tileset.properties_of(tile.get_tileset(), tile.id());
                    used = Some(place);
                }
                Err(what) if object.class.is_empty() => return Err(object.problem(what)),
                Err(_) => {}
            }
        }
        let role = self.classify(&mut object, used, inherited);
        object.properties.0.extend(properties(&found.properties).0);
        object.properties = self.project.with_defaults(&object.class, object.properties);
        Ok((object, role))
    }

    /// With no class of its own, an object has its tile's, or goes by its name or its layer.
    fn classify(&self, object: &mut Object, used: Option<u32>, layer: &Inherited) -> Role {
        let known = self.info.object_classes;
        let has_area = !matches!(object.shape, Shape::Point | Shape::Polyline(_));
        let can_be_solid = has_area && used.is_none() && self.solid_id().is_some();
        if !object.class.is_empty() {
            let is_solid = classes::means_solid(&object.class) && !known.contains(&&*object.class);
            return if can_be_solid && is_solid {
                Role::Solid
            } else {
                Role::Thing
            };
        }
        let tile_class = used.map_or("", |used| &self.used[used as usize].matched.class);
        let name = object.name.trim().to_lowercase();
        let mut layer_words = layer.classes.iter().chain(&layer.names);
        let class = [tile_class, &name]
            .into_iter()
            .find(|it| known.contains(it));
        let by_layer = || {
            layer_words
                .clone()
                .find_map(|word| classes::named_by(word, known))
        };
        let class = class.or_else(|| by_layer().filter(|_| used.is_none()));
        let is_ornament = self.info.has_ornaments && object.tile != Tile::NONE;
        let role = match used {
            _ if class.is_some() || is_ornament => Role::Thing,
            Some(used) => Role::Scenery(used),
            None if can_be_solid && layer_words.any(|word| classes::means_solid(word)) => {
                Role::Solid
            }
            None => Role::Unknown,
        };
        object.class = class.unwrap_or(&name).to_owned();
        role
    }
}

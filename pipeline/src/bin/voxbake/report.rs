//! `--report`: one page that needs no other file and runs no script.

use std::collections::BTreeMap;
use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine};
use pipeline::export::encode_png;
use pipeline::{AssetInfo, Diagnostic, Outcome, View, render_model};
use rayon::prelude::*;
use voxcade_pack::{Error, Kind, Pack};

use crate::reply::{bytes, count};

const THUMBNAIL: u32 = 96;

type Id = (Kind, String);

fn escape(text: &str) -> String {
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
        .replace('\'', "&#39;")
}

fn image(class: &str, size: [u32; 2], pixels: &[[u8; 4]]) -> String {
    format!(
        "<img class=\"{class}\" alt=\"\" src=\"data:image/png;base64,{}\">",
        BASE64_STANDARD.encode(encode_png(size, pixels))
    )
}

fn anchor((kind, name): &Id) -> String {
    format!("{kind}-{:x}", voxcade_pack::name_hash(name))
}

fn links<'a>(ids: impl IntoIterator<Item = &'a Id>) -> String {
    ids.into_iter()
        .map(|id| format!("<a href=\"#{}\" title=\"{}\">{}</a> ", anchor(id), id.0, escape(&id.1)))
        .collect()
}

fn thumbnail(pack: &Pack, asset: &AssetInfo) -> Result<String, Error> {
    let picture = match asset.kind {
        Kind::Model => match render_model(pack, &pack.model(&asset.name)?, &View::thumbnail(THUMBNAIL)) {
            Ok(picture) => picture,
            Err(pipeline::RenderError::Pack(error)) => return Err(error),
            Err(pipeline::RenderError::TooManyTriangles) => return Ok(String::new()),
        },
        Kind::Sprite => {
            let frame = pack.sprite(&asset.name)?.frames[0];
            let (pixels, [.., width, height]) =
                (pack.pixels(&frame)?.flatten().flatten().copied().collect(), frame.rect);
            let picture = image::RgbaImage::from_raw(width, height, pixels).unwrap_or_default();
            let shrink = width.max(height).div_ceil(THUMBNAIL);
            image::imageops::thumbnail(&picture, width.div_ceil(shrink), height.div_ceil(shrink))
        }
        _ => return Ok(String::new()),
    };
    Ok(image(asset.kind.name(), picture.dimensions().into(), picture.as_chunks().0))
}

fn page(outcome: &Outcome) -> Result<String, Error> {
    let packs = outcome
        .packs
        .iter()
        .map(|baked| Ok((baked, Pack::from_vec(baked.file.to_vec()?)?)))
        .collect::<Result<Vec<_>, Error>>()?;
    let mut html = format!(
        "<!doctype html>\n<html lang=\"en\"><meta charset=\"utf-8\"><title>voxbake report</title><style>{}</style><h1>voxbake report</h1>",
        include_str!("report.css")
    );
    for diagnostic in &outcome.diagnostics {
        html += &format!(
            "<pre class=\"{}\">{}</pre>",
            if diagnostic.is_error() { "error" } else { "warning" },
            escape(&diagnostic.to_string())
        );
    }
    for (baked, pack) in &packs {
        let totals = format!(
            "{}, {}, {}",
            bytes(pack.size()),
            count(baked.contents.len(), "asset"),
            count(baked.triangles as usize, "triangle")
        );
        html += &format!("<h2>Pack {} <small>{totals}</small></h2>", escape(&baked.name));
        for (number, page) in (0..).map_while(|number| Some((number, pack.page(number).ok()?))) {
            let [width, height] = page.size;
            html += &format!(
                "<figure>{}<figcaption>Atlas page {number}, {width}×{height}</figcaption></figure>",
                image("page", page.size, page.pixels)
            );
        }
    }
    let mut users = BTreeMap::<&Id, Vec<Id>>::new();
    for asset in &outcome.assets {
        asset
            .uses
            .iter()
            .for_each(|used| users.entry(used).or_default().push((asset.kind, asset.name.clone())));
    }
    let row = |asset: &AssetInfo| {
        let id = (asset.kind, asset.name.clone());
        let holders: Vec<_> = packs.iter().filter(|(baked, _)| baked.contents.contains(&id)).collect();
        let picture =
            holders.first().map(|(_, pack)| thumbnail(pack, asset)).transpose()?.unwrap_or_default();
        let triangles = if asset.kind == Kind::Model {
            format!("<br>{}", count(asset.triangles as usize, "triangle"))
        } else {
            String::new()
        };
        let cells = [
            picture,
            format!(
                "<b>{}</b><br><small>{}</small>",
                escape(&asset.name),
                escape(&asset.path.to_string_lossy())
            ),
            bytes(asset.size) + &triangles,
            holders.iter().map(|(baked, _)| escape(&baked.name) + " ").collect(),
            links(&asset.uses),
            links(users.get(&id).into_iter().flatten()),
        ];
        Ok(format!("<tr id=\"{}\"><td>{}\n", anchor(&id), cells.join("<td>")))
    };
    for group in outcome.assets.chunk_by(|a, b| a.kind == b.kind) {
        let (heading, size) =
            (count(group.len(), group[0].kind.name()), bytes(group.iter().map(|asset| asset.size).sum()));
        let rows = group.par_iter().map(row).collect::<Result<String, Error>>()?;
        html += &format!(
            "<h2>{heading} <small>{size}</small></h2><table><tr><th><th>Name<th>Size<th>Packs<th>Uses<th>Used by\n{rows}</table>"
        );
    }
    Ok(html + "</html>\n")
}

pub fn write(outcome: &Outcome, path: &Path) -> Result<(), Diagnostic> {
    Ok(voxcade_files::write(path, page(outcome).map_err(|error| Diagnostic::error(path, error))?.as_bytes())?)
}

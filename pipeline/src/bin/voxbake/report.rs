//! `--report`: one page that needs no other file and runs no script.

use std::collections::BTreeMap;
use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine};
use pipeline::export::encode_png;
use pipeline::{AssetId, AssetInfo, BakedPack, Diagnostic, Outcome, RenderError, View, render_model};
use rayon::prelude::*;
use voxcade_pack::{Error, Kind, Model, Pack, Table};

use crate::reply::{bytes, count, shortened};

const THUMBNAIL: u32 = 96;
/// How much of a table is shown.
const PREVIEW_ROWS: usize = 50;
const PREVIEW_CELL: usize = 80;

pub fn escape(text: &str) -> String {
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

fn anchor(AssetId { kind, name }: &AssetId) -> String {
    format!("{kind}-{:x}", voxcade_pack::name_hash(name))
}

fn links<'a>(ids: impl IntoIterator<Item = &'a AssetId>) -> String {
    ids.into_iter()
        .map(|id| format!("<a href=\"#{}\" title=\"{}\">{}</a> ", anchor(id), id.kind, escape(&id.name)))
        .collect()
}

/// Where a rule has said which side is the face, that side shows.
fn model_thumbnail(pack: &Pack, model: &Model) -> Result<image::RgbaImage, RenderError> {
    let view = if model.turns == 0 { View::thumbnail(THUMBNAIL) } else { View::of_face(THUMBNAIL) };
    render_model(pack, model, &view)
}

fn thumbnail(pack: &Pack, id: &AssetId) -> Result<String, Error> {
    let picture = match id.kind {
        Kind::Model => match model_thumbnail(pack, &pack.model(&id.name)?) {
            Ok(picture) => picture,
            Err(RenderError::Pack(error)) => return Err(error),
            Err(_) => return Ok(String::new()),
        },
        Kind::Sprite => {
            let frame = pack.sprite(&id.name)?.frames[0];
            let [.., width, height] = frame.rect;
            let pixels = pack.pixels(&frame)?.flatten().flatten().copied().collect();
            let picture = image::RgbaImage::from_raw(width, height, pixels).unwrap_or_default();
            let shrink = width.max(height).div_ceil(THUMBNAIL);
            image::imageops::thumbnail(&picture, width.div_ceil(shrink), height.div_ceil(shrink))
        }
        _ => return Ok(String::new()),
    };
    Ok(image(id.kind.name(), picture.dimensions().into(), picture.as_chunks().0))
}

/// The first rows of a table, folded away.
fn preview(table: &Table) -> String {
    let mut html = format!("<details><summary>{}</summary><table><tr>", count(table.len(), "row"));
    for field in &table.schema().fields {
        html += &format!("<th>{}", escape(&field.name));
    }
    for row in table.rows().take(PREVIEW_ROWS) {
        html += "<tr>";
        for (_, value) in row.iter() {
            html += &format!("<td>{}", escape(&shortened(&value.to_string(), PREVIEW_CELL)));
        }
    }
    html += "</table>";
    if table.len() > PREVIEW_ROWS {
        html += &format!("<small>and {} more</small>", table.len() - PREVIEW_ROWS);
    }
    html + "</details>"
}

/// A pack that can be read from.
struct OpenPack<'a> {
    baked: &'a BakedPack,
    pack: Pack,
}

fn pack_section(OpenPack { baked, pack }: &OpenPack) -> String {
    let totals = format!(
        "{}, {}, {}",
        bytes(pack.size()),
        count(baked.contents.len(), "asset"),
        count(baked.triangles as usize, "triangle")
    );
    let mut html = format!("<h2>Pack {} <small>{totals}</small></h2>", escape(&baked.name));
    for number in 0.. {
        let Ok(page) = pack.page(number) else { break };
        let [width, height] = page.size;
        html += &format!(
            "<figure>{}<figcaption>Atlas page {number}, {width}×{height}</figcaption></figure>",
            image("page", page.size, page.pixels)
        );
    }
    html
}

fn row(asset: &AssetInfo, users: &[&AssetId], holders: &[&OpenPack]) -> Result<String, Error> {
    let id = &asset.id;
    let picture = holders.first().map(|open| thumbnail(&open.pack, id)).transpose()?;
    let mut size = bytes(asset.size);
    if id.kind == Kind::Model {
        size += &format!("<br>{}", count(asset.triangles as usize, "triangle"));
    }
    let cells = [
        picture.unwrap_or_default(),
        format!("<b>{}</b><br><small>{}</small>", escape(&id.name), escape(&asset.path.to_string_lossy())),
        size,
        holders.iter().map(|open| escape(&open.baked.name) + " ").collect(),
        links(&asset.uses),
        links(users.iter().copied()),
    ];
    let mut html = format!("<tr id=\"{}\"><td>{}\n", anchor(id), cells.join("<td>"));
    if id.kind == Kind::Table
        && let Some(holder) = holders.first()
    {
        html += &format!("<tr class=\"rows\"><td><td colspan=5>{}\n", preview(&holder.pack.table(&id.name)?));
    }
    Ok(html)
}

/// The part of the page about the packs and their assets.
pub fn describe(outcome: &Outcome) -> Result<String, Error> {
    let mut packs = Vec::new();
    for baked in &outcome.packs {
        packs.push(OpenPack { baked, pack: Pack::from_vec(baked.file.to_vec()?)? });
    }
    let mut html: String = packs.iter().map(pack_section).collect();
    let assets = outcome.assets();
    let mut users = BTreeMap::<&AssetId, Vec<&AssetId>>::new();
    for asset in &assets {
        for used in &asset.uses {
            users.entry(used).or_default().push(&asset.id);
        }
    }
    let mut holders = BTreeMap::<&AssetId, Vec<&OpenPack>>::new();
    for open in &packs {
        for id in open.baked.contents.iter() {
            holders.entry(id).or_default().push(open);
        }
    }
    let row = |asset: &AssetInfo| {
        let users = users.get(&asset.id).map_or(&[][..], Vec::as_slice);
        row(asset, users, holders.get(&asset.id).map_or(&[], Vec::as_slice))
    };
    for group in assets.chunk_by(|a, b| a.id.kind == b.id.kind) {
        let heading = count(group.len(), group[0].id.kind.name());
        let size = bytes(group.iter().map(|asset| asset.size).sum());
        let rows = group.par_iter().map(row).collect::<Result<String, Error>>()?;
        html += &format!(
            "<h2>{heading} <small>{size}</small></h2><table><tr><th><th>Name<th>Size<th>Packs<th>Uses<th>Used by\n{rows}</table>"
        );
    }
    Ok(html)
}

/// Writes the page: the messages, and then what [`describe`] gave.
pub fn write(
    path: &Path,
    diagnostics: &[Diagnostic],
    description: Result<String, Error>,
) -> Result<(), Diagnostic> {
    let mut html = format!(
        "<!doctype html>\n<html lang=\"en\"><meta charset=\"utf-8\"><title>voxbake report</title><style>{}</style><h1>voxbake report</h1>",
        include_str!("report.css")
    );
    for diagnostic in diagnostics {
        let class = diagnostic.word();
        html += &format!("<pre class=\"{class}\">{}</pre>", escape(&diagnostic.to_string()));
    }
    html += &description.map_err(|error| Diagnostic::error(path, error))?;
    html += "</html>\n";
    Ok(voxcade_files::write(path, html.as_bytes())?)
}

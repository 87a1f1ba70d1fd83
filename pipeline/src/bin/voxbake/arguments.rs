//! The command line.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand, ValueEnum, value_parser};
use pipeline::export::Format;
use voxcade_defs::Color;
use voxcade_pack::MeshMode;

use crate::export::{PlaybackFlags, ShapingFlags, TracingFlags};
use crate::voxelize::VoxelizeFlags;

/// Bakes voxel models, sprites, sounds, scripts and definitions into packs.
#[derive(Parser)]
#[command(name = "voxbake", version)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,
    /// Print one JSON document on standard output, also on failure
    #[arg(long, global = true)]
    pub json: bool,
    /// Also print GitHub annotations [default: on in GitHub Actions]
    #[arg(long, global = true)]
    pub github: bool,
    /// Print no progress and no summary
    #[arg(short, long, global = true)]
    pub quiet: bool,
    /// Threads to use [default: one for each core]
    #[arg(short, long, global = true, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    pub jobs: Option<u16>,
}

#[derive(Subcommand)]
pub enum Command {
    /// Bake a folder into packs
    Build(Build),
    /// Report what build would, and write nothing
    Check(Sources),
    /// Build, then build again on every change
    Watch(Build),
    /// Change one field of a prefab in its file, and leave the rest of the text alone
    Set(Set),
    /// Write a small project that bakes and plays
    Init {
        dir: PathBuf,
        /// The game to start from
        #[arg(long, value_name = "NAME", value_enum, default_value_t)]
        template: Template,
    },
    /// Write a folder for players: the game with a program of its own, or as a web site
    Ship(Ship),
    /// Describe a pack, a model or a polygon mesh, and check all of it
    Inspect {
        file: PathBuf,
        #[command(flatten)]
        voxelize: VoxelizeFlags,
    },
    /// List what differs between two packs
    Diff {
        old: PathBuf,
        new: PathBuf,
        /// Exit with 1 if they differ
        #[arg(long)]
        exit_code: bool,
    },
    /// Convert models to .glb, .obj, .vox, .gox, .qb, .png, .gif or .webp, or take an asset or the atlas out of a pack
    Export(Export),
    /// Print the JSON Schema of definition files
    Schema(Schema),
    /// Print typed ids for the assets of a folder or a pack, and types and loaders for its tables
    Codegen {
        #[arg(long)]
        lang: Language,
        #[arg(value_name = "DIR|PACK")]
        input: Option<PathBuf>,
        /// Write to a file
        #[arg(short, long, value_name = "FILE")]
        output: Option<PathBuf>,
        /// A pack that the folder's references may point into
        #[arg(long, value_name = "PACK")]
        base: Vec<PathBuf>,
    },
    /// Show or shrink the cache
    Cache {
        #[command(subcommand)]
        action: CacheAction,
        /// The cache [default: in the user's cache folder]
        #[arg(long, global = true, value_name = "DIR")]
        cache: Option<PathBuf>,
    },
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
}

#[derive(Args)]
pub struct Build {
    #[command(flatten)]
    pub sources: Sources,
    #[command(flatten)]
    pub output: Output,
}

#[derive(Args)]
#[command(mut_arg("base", |base| base.hide(true)))]
#[command(mut_arg("dir", |dir| dir.help("The source folder, or a pack [default: assets-src if there is one, else the current folder]")))]
pub struct Ship {
    #[command(flatten)]
    pub sources: Sources,
    /// A new folder, or one that was shipped to before
    #[arg(short, long, value_name = "OUT")]
    pub output: PathBuf,
    /// Write a static web site instead of a program for this system
    #[arg(long)]
    pub web: bool,
}

#[derive(Args)]
pub struct Set {
    pub prefab: String,
    /// The component's type, which is added if the prefab does not list it
    pub component: String,
    /// The field's key, or `properties.NAME` for a script's property
    pub field: String,
    /// JSON, or else text
    #[arg(allow_negative_numbers = true)]
    pub value: String,
    /// The source folder [default: assets-src if there is one, else the current folder]
    #[arg(long)]
    pub dir: Option<PathBuf>,
}

#[derive(Args)]
pub struct Sources {
    /// The source folder [default: assets-src if there is one, else the current folder]
    pub dir: Option<PathBuf>,
    /// Where to keep imported files [default: in the user's cache folder]
    #[arg(long, value_name = "DIR", conflicts_with = "no_cache")]
    pub cache: Option<PathBuf>,
    /// Import every file afresh
    #[arg(long)]
    pub no_cache: bool,
    /// Bake a mod, whose references may point into this pack
    #[arg(long, value_name = "PACK")]
    pub base: Vec<PathBuf>,
    /// Mesh every model this way, whatever the manifest says
    #[arg(long, value_name = "MODE", value_parser = mesh_mode())]
    pub mesh: Option<MeshMode>,
    /// Fail on warnings too
    #[arg(long)]
    pub deny_warnings: bool,
}

#[derive(Args)]
pub struct Output {
    /// The first pack; any others go beside it [default: baked/NAME.vxpack]
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// Leave bad assets out, write the packs, and still exit with 1
    #[arg(long)]
    pub keep_going: bool,
    /// Write one page of thumbnails, atlases, sizes and what uses what
    #[arg(long, value_name = "FILE.html")]
    pub report: Option<PathBuf>,
    /// Also keep a folder of GLB, PNG, JSON and sound files up to date, for other engines
    #[arg(long, value_name = "OUT")]
    pub emit: Option<PathBuf>,
}

#[derive(Args)]
pub struct Export {
    /// A model or a polygon mesh, a folder of them, or a pack
    pub input: PathBuf,
    /// A file, whose extension chooses the format; or a folder, for all of the input that suits --format
    #[arg(short, long, value_name = "OUT")]
    pub output: PathBuf,
    /// The model, sprite, font, sound, script or definition of a pack to export
    #[arg(long, value_name = "NAME")]
    pub asset: Option<String>,
    /// Export the pack's atlas as PNG and JSON, as an OUT that ends in .json does without --asset
    #[arg(long, conflicts_with_all = ["asset", "format", "mesh"])]
    pub atlas: bool,
    /// The format of the files in an output folder [default: glb]
    #[arg(long, value_parser = PossibleValuesParser::new(Format::exports().map(Format::extension).chain(["wav", "ogg", "mp3", "flac", "luau", "json"])))]
    pub format: Option<String>,
    /// How faces are merged [default: as baked, or as a folder's manifest says, or greedy]
    #[arg(long, value_name = "MODE", value_parser = mesh_mode())]
    pub mesh: Option<MeshMode>,
    /// Bake ambient occlusion into the colours
    #[arg(long)]
    pub occlusion: bool,
    /// Pictures: the width and height [default: 512, or 128 for a frame of a sheet]
    #[arg(long, value_parser = value_parser!(u32).range(1..=4096))]
    pub size: Option<u32>,
    /// Pictures: degrees round from the model's front [default: 215, or 35 once its front is set]
    #[arg(long, allow_negative_numbers = true)]
    pub yaw: Option<i16>,
    /// Pictures: degrees above the horizon [default: 30]
    #[arg(long, allow_negative_numbers = true, value_parser = value_parser!(i16).range(-90..=90))]
    pub pitch: Option<i16>,
    /// Pictures: how many times as large the model is as would just fit
    #[arg(long, value_name = "TIMES", default_value_t = 1.0, value_parser = number_in(0.1..=20.0), allow_negative_numbers = true)]
    pub zoom: f32,
    /// Pictures: the frame, from 0 [default: a model's first, or all of a sprite's]
    #[arg(long)]
    pub frame: Option<u32>,
    /// Pictures: a colour behind the model, such as '#203040' [default: clear]
    #[arg(long, value_name = "COLOR", value_parser = color)]
    pub background: Option<[u8; 3]>,
    /// Pictures: leave edges as hard pixels
    #[arg(long)]
    pub no_smooth: bool,
    #[command(flatten)]
    pub playback: PlaybackFlags,
    #[command(flatten)]
    pub tracing: TracingFlags,
    #[command(flatten)]
    pub shaping: ShapingFlags,
    #[command(flatten)]
    pub voxelize: VoxelizeFlags,
}

#[derive(Args)]
pub struct Schema {
    /// Describe voxbake.json instead
    #[arg(long)]
    pub manifest: bool,
    /// Print reference tables in Markdown instead
    #[arg(long)]
    pub markdown: bool,
    /// Print the Luau types of `world` and of the components instead
    #[arg(long, conflicts_with_all = ["manifest", "markdown"])]
    pub luau: bool,
    /// Describe a .json file of this table's rows instead
    #[arg(long, value_name = "NAME", conflicts_with_all = ["manifest", "markdown", "luau"])]
    pub table: Option<String>,
    /// What holds that table
    #[arg(value_name = "DIR|PACK", requires = "table")]
    pub input: Option<PathBuf>,
    /// A pack that the folder's references may point into
    #[arg(long, value_name = "PACK", requires = "table")]
    pub base: Vec<PathBuf>,
    /// Write to a file
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
}

#[derive(Clone, Copy, Default, ValueEnum)]
pub enum Template {
    /// A ship against a formation, in one short file
    #[default]
    Shooter,
    /// A whole twin-stick game for one or two
    Arena,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Language {
    Rust,
    C,
    Luau,
    #[value(alias = "typescript")]
    Ts,
    #[value(alias = "cs")]
    Csharp,
    #[value(alias = "gd")]
    Gdscript,
}

#[derive(Subcommand)]
pub enum CacheAction {
    /// Show where the cache is and how much it holds
    Info,
    /// Remove old entries, then the least recently used until the rest fit
    Prune {
        /// The most to keep, such as 500M or 2G
        #[arg(long, default_value = "2G", value_name = "SIZE", value_parser = size)]
        max_size: u64,
        /// Remove what has not been used for this many days
        #[arg(long, default_value_t = 30, value_name = "DAYS")]
        max_age: u32,
    },
    /// Remove every entry
    Clear,
}

fn mesh_mode() -> impl TypedValueParser<Value = MeshMode> {
    let named =
        |name: String| MeshMode::ALL.iter().copied().find(|mode| mode.name() == name).unwrap_or_default();
    PossibleValuesParser::new(MeshMode::ALL.iter().map(|mode| mode.name())).map(named)
}

#[derive(Debug, thiserror::Error)]
#[error("write a colour such as '#203040'")]
pub struct NotAColor;

/// In sRGB. The `#` may be left out, since a shell takes it for a comment.
pub fn color(text: &str) -> Result<[u8; 3], NotAColor> {
    match Color::parse(&format!("#{}", text.strip_prefix('#').unwrap_or(text))) {
        Some(Color([red, green, blue, u8::MAX])) => Ok([red, green, blue]),
        _ => Err(NotAColor),
    }
}

#[derive(Debug, thiserror::Error)]
#[error("write a number from {} to {}", .0.start(), .0.end())]
pub struct NotInRange(RangeInclusive<f32>);

pub fn number_in(range: RangeInclusive<f32>) -> impl Fn(&str) -> Result<f32, NotInRange> + Clone {
    move |text| text.parse().ok().filter(|number| range.contains(number)).ok_or(NotInRange(range.clone()))
}

#[derive(Debug, thiserror::Error)]
#[error("write a size such as 500M or 2G")]
struct NotASize;

fn size(text: &str) -> Result<u64, NotASize> {
    let number = text.trim_end_matches(char::is_alphabetic);
    let unit = text[number.len()..].to_uppercase();
    let prefix = unit.trim_end_matches('B').trim_end_matches('I');
    let power = ["", "K", "M", "G", "T"].iter().position(|known| *known == prefix).ok_or(NotASize)?;
    match number.trim().parse::<f64>() {
        Ok(number) if number >= 0.0 => Ok((number * 1024f64.powi(power as i32)) as u64),
        _ => Err(NotASize),
    }
}

/// The source folder that `given` stands for.
pub fn source_dir(given: Option<PathBuf>) -> PathBuf {
    given.unwrap_or_else(|| if Path::new("assets-src").is_dir() { "assets-src" } else { "." }.into())
}

/// The cache folder that `given` stands for.
pub fn cache_dir(given: Option<PathBuf>) -> Option<PathBuf> {
    given.or_else(voxcade_files::cache_dir)
}

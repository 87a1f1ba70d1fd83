//! The numbers of an accessor. The crate's own readers take no quantised ones, and panic on wrong types.

use glam::{Mat4, Vec4};
use gltf::Accessor;
use gltf::accessor::DataType;
use gltf::accessor::sparse::IndexType;

use super::buffers::Buffers;
use crate::formats::polygons::error::MeshFault;

/// Items that are known to lie within their bytes.
#[derive(Clone, Copy)]
struct Items<'a> {
    bytes: &'a [u8],
    stride: usize,
    count: usize,
    data_type: DataType,
}

impl<'a> Items<'a> {
    fn checked(self, offset: usize, item_size: usize) -> Option<Self> {
        let length = self.stride.checked_mul(self.count.checked_sub(1)?)?.checked_add(item_size)?;
        Some(Self { bytes: self.bytes.get(offset..)?.get(..length)?, ..self })
    }

    fn number(&self, item: usize, component: usize) -> f64 {
        let bytes = &self.bytes[item * self.stride + component * self.data_type.size()..];
        match self.data_type {
            DataType::I8 => f64::from(bytes[0].cast_signed()),
            DataType::U8 => f64::from(bytes[0]),
            DataType::I16 => f64::from(i16::from_le_bytes([bytes[0], bytes[1]])),
            DataType::U16 => f64::from(u16::from_le_bytes([bytes[0], bytes[1]])),
            DataType::U32 => f64::from(u32::from_le_bytes([bytes[0], bytes[1], bytes[2], bytes[3]])),
            DataType::F32 => f64::from(f32::from_le_bytes([bytes[0], bytes[1], bytes[2], bytes[3]])),
        }
    }

    /// Where an index is among these, which are in rising order.
    fn find(&self, index: usize) -> Option<usize> {
        let mut range = 0..self.count;
        while !range.is_empty() {
            let middle = range.start.midpoint(range.end);
            match (self.number(middle, 0) as usize).cmp(&index) {
                std::cmp::Ordering::Less => range.start = middle + 1,
                std::cmp::Ordering::Equal => return Some(middle),
                std::cmp::Ordering::Greater => range.end = middle,
            }
        }
        None
    }
}

/// An accessor that has been checked against its buffers.
pub struct Numbers<'a> {
    pub count: usize,
    components: usize,
    /// What stands for 1, if the numbers are normalised.
    full: Option<f64>,
    /// Without it, they are 0.
    dense: Option<Items<'a>>,
    /// The indices of the items that differ from that, and their values.
    sparse: Option<(Items<'a>, Items<'a>)>,
}

impl<'a> Numbers<'a> {
    /// It is an error if it has fewer items than `least`.
    pub fn new(accessor: &Accessor, least: usize, buffers: &'a Buffers) -> Result<Self, MeshFault> {
        let damaged = || MeshFault::DamagedPart(format!("accessor {}", accessor.index()));
        let data_type = accessor.data_type();
        let size = accessor.size();
        let mut numbers = Self {
            count: accessor.count(),
            components: accessor.dimensions().multiplicity(),
            full: accessor.normalized().then(|| full(data_type)).flatten(),
            dense: None,
            sparse: None,
        };
        if numbers.count < least {
            return Err(damaged());
        }
        if let Some(view) = accessor.view().filter(|_| numbers.count > 0) {
            let stride = view.stride().unwrap_or(size);
            let items = Items { bytes: buffers.view(&view)?, stride, count: numbers.count, data_type };
            numbers.dense = Some(items.checked(accessor.offset(), size).ok_or_else(damaged)?);
        }
        if let Some(sparse) = accessor.sparse() {
            let count = sparse.count();
            let index_type = match sparse.indices().index_type() {
                IndexType::U8 => DataType::U8,
                IndexType::U16 => DataType::U16,
                IndexType::U32 => DataType::U32,
            };
            let bytes = buffers.view(&sparse.indices().view())?;
            let indices = Items { bytes, stride: index_type.size(), count, data_type: index_type };
            let indices = indices.checked(sparse.indices().offset(), index_type.size());
            let values =
                Items { bytes: buffers.view(&sparse.values().view())?, stride: size, count, data_type };
            let values = values.checked(sparse.values().offset(), size);
            numbers.sparse = Some(indices.zip(values).ok_or_else(damaged)?);
        }
        Ok(numbers)
    }

    pub fn is_stored(&self) -> bool {
        self.dense.is_some()
    }

    fn number(&self, item: usize, component: usize) -> f64 {
        let number = if let Some((indices, values)) = &self.sparse
            && let Some(place) = indices.find(item)
        {
            values.number(place, component)
        } else {
            self.dense.map_or(0.0, |dense| dense.number(item, component))
        };
        self.full.map_or(number, |full| (number / full).max(-1.0))
    }

    pub fn index(&self, item: usize) -> u32 {
        self.number(item, 0) as u32
    }

    /// The components that it lacks are those of `padding`.
    pub fn vector(&self, item: usize, padding: Vec4) -> Vec4 {
        let mut vector = padding;
        for component in 0..self.components.min(4) {
            vector[component] = self.number(item, component) as f32;
        }
        vector
    }

    pub fn matrix(&self, item: usize) -> Mat4 {
        let mut numbers = Mat4::IDENTITY.to_cols_array();
        for (component, number) in numbers.iter_mut().enumerate().take(self.components) {
            *number = self.number(item, component) as f32;
        }
        Mat4::from_cols_array(&numbers)
    }

    /// Takes whole numbers as shares of their largest value, whatever the file says.
    pub fn normalized(self, accessor: &Accessor) -> Self {
        Self { full: full(accessor.data_type()), ..self }
    }
}

fn full(data_type: DataType) -> Option<f64> {
    match data_type {
        DataType::I8 => Some(i8::MAX.into()),
        DataType::U8 => Some(u8::MAX.into()),
        DataType::I16 => Some(i16::MAX.into()),
        DataType::U16 => Some(u16::MAX.into()),
        DataType::U32 | DataType::F32 => None,
    }
}

//! Takes a build from the cache, or else makes it and keeps it there.

use anyhow::Result;

use super::header::Header;
use super::key::{self, Inputs};
use super::store::{copy_folder, Cache};
use crate::hash::hash;
use crate::language::tool::{Compiled, Compiler};

/// The cache, and the key of the toolchain.
type Keeping<'a> = Option<&'a (Cache, u64)>;

/// Only the usual standard is worth a precompiled header.
pub(crate) fn compile(compiler: &Compiler, standard: &str, is_usual: bool) -> Result<Compiled> {
    let keeping = Cache::open().zip(key::of_toolchain(compiler, standard)?);
    let keeping = keeping.as_ref();
    let header = match keeping {
        Some((cache, key)) if is_usual => Header::for_source(compiler, standard, cache, *key),
        _ => None,
    };
    if let Some(header) = &header {
        let inputs = Inputs::of(compiler, standard, Some(header.flags_to_list()))?;
        if let Some(inputs) = inputs.filter(|inputs| header.is_included_by(inputs, compiler)) {
            let compiled = restore_or_make(compiler, standard, keeping, &inputs, Some(header))?;
            if compiled.is_settled() {
                return Ok(compiled);
            }
        }
    }
    let compiled = match Inputs::of(compiler, standard, None)? {
        Some(inputs) => restore_or_make(compiler, standard, keeping, &inputs, None)?,
        None => compiler.compile(standard, None)?,
    };
    // What builds only without the header shows that it is damaged.
    if let (Some(header), Some((cache, key)), None) = (header, keeping, &compiled.error) {
        header.discard(cache, *key);
    }
    Ok(compiled)
}

fn restore_or_make(
    compiler: &Compiler,
    standard: &str,
    keeping: Keeping,
    inputs: &Inputs,
    header: Option<&Header>,
) -> Result<Compiled> {
    let read = (inputs.hash(compiler), header.map(Header::hash));
    let entry = keeping.map(|(cache, toolchain)| (cache, hash(&(toolchain, read))));
    let out = compiler.places.out();
    let paths = Vec::from_iter(inputs.lasting(compiler).map(|(path, _)| path.clone()));
    if let Some(compiled) = entry.and_then(|(cache, key)| cache.restore(key, &out)) {
        return Ok(Compiled {
            inputs: paths,
            ..compiled
        });
    }
    let mut compiled = match header {
        Some(header) => header.compile(compiler, standard)?,
        None => compiler.compile(standard, None)?,
    };
    compiled.neighbours = inputs.neighbours(compiler);
    compiled.inputs = paths;
    let is_sure = || compiled.is_settled() && inputs.are_all_known(compiler);
    if let Some((cache, key)) = entry.filter(|_| is_sure()) {
        cache.store(key, |files| {
            copy_folder(&out, files).ok().and(Some(&compiled))
        });
    }
    Ok(compiled)
}

//! `import`: all of an archive is checked, and held against what is here, before any of it is stored.

use super::definitions;
use super::inspector::{game_of, inspect, position_at, refusal, within};
use super::positions::require_agreement;
use super::spot_check::impossible_value;
use crate::automata::document::Document;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::machine::free_disk;
use crate::base::report::Source;
use crate::base::text::{bytes, counted, quoted};
use crate::engine::catalog::games::{self, Labels};
use crate::engine::catalog::proofs::keep_claim;
use crate::engine::commands::repair::{gather_positions, positions_label};
use crate::engine::context::Context;
use crate::engine::open::path_of;
use crate::engine::result::rows::{Stream, stream};
use crate::solve::misere::stored::StoredQuotient;
use crate::store::archive::inspection::Item;
use crate::store::archive::reader::Archive;
use crate::store::documents::collection::Topic;
use crate::store::folder::Folder;
use crate::store::positions::PositionStore;
use crate::store::table::{Table, Thoroughness};
use crate::store::transfer;
use crate::syntax::ast::Name;

/// An archive that is to be merged in.
pub struct Import {
    source: Folder,
    pub detail: String,
}

impl Import {
    pub fn bind(context: &Context, file: &Name) -> Result<Self> {
        context.catalog.folder.refuse_if_archive()?;
        let source = Folder::of_archive(&path_of(file)).map_err(|error| error.at(&file.span))?;
        Ok(Self { detail: format!("{} from {}", counted(source.tables()?.len(), "table"), file.text), source })
    }

    pub fn run(&self, context: &Context) -> Result<Stream> {
        let archive = self.source.archive().expect("it was opened as one");
        Merge { ours: context, theirs: &within(&self.source, context.control())?, archive }.run()
    }
}

struct Merge<'a> {
    ours: &'a Context,
    theirs: &'a Context,
    archive: &'a Archive,
}

impl Merge<'_> {
    fn run(&self) -> Result<Stream> {
        gather_positions(self.ours)?;
        self.archive.check_whole(self.ours.control())?;
        self.check_documents()?;
        let mut need = 0;
        for manifest in self.archive.manifests() {
            need += self.check_table(&manifest.name)?;
        }
        let owners = self.theirs.catalog.folder.position_owners()?;
        for owner in &owners {
            let stores = self.position_stores(owner);
            require_agreement(&game_of(self.theirs, owner)?, &stores)?;
            need += 3 * stores[1].bytes();
        }
        self.require_room(need)?;

        // A table's rules come before it, and its proofs after, so that any point is a sound place to stop.
        self.copy_missing(Topic::Rules)?;
        for name in self.archive.keys(Topic::Definitions) {
            definitions::bring_in(self.ours, self.theirs, &name)?;
        }
        let (mut rows, mut labels) = (Vec::new(), Labels::new(self.ours));
        for manifest in self.archive.manifests() {
            let [ours, theirs] = self.tables(&manifest.name);
            transfer::merge(&ours, &theirs)?;
            let values = ours.manifest()?.values;
            let level = games::named(self.ours, &manifest.name)?.space.complete_level(values);
            rows.push((labels.noted(&manifest.name), level, values));
        }
        for owner in &owners {
            let [ours, theirs] = self.position_stores(owner);
            theirs.each(&mut |entry| ours.add([entry]))?;
            ours.flush()?;
            rows.push((positions_label(self.ours, &mut labels, owner), None, ours.check()?));
        }
        self.merge_proofs()?;
        self.merge_quotients()?;

        self.ours.report.used(Source::Stored);
        Ok(stream(rows, |(label, level, values), batch| {
            batch.text(&label).optional(level).number(values);
        }))
    }

    /// A table here, and in the archive.
    fn tables(&self, name: &str) -> [Table; 2] {
        [self.ours, self.theirs].map(|context| Table::new(&context.catalog.folder, name, 0, context.control()))
    }

    /// The same for the positions that are stored beside it.
    fn position_stores(&self, name: &str) -> [PositionStore; 2] {
        [self.ours, self.theirs].map(|context| PositionStore::new(&context.catalog.folder, name, context.control()))
    }

    fn check_documents(&self) -> Result<()> {
        for topic in Topic::ARCHIVED {
            for key in self.archive.keys(topic) {
                // Damage here must not stop the import halfway.
                self.ours.collection(topic).body(&key)?;
                inspect(self.theirs, &Item::Document(topic, key))?;
            }
        }
        Ok(())
    }

    /// Gives the bytes that the table will add.
    fn check_table(&self, name: &str) -> Result<u64> {
        inspect(self.theirs, &Item::Table(name.into()))?;
        let (game, offered) = (game_of(self.theirs, name)?, self.archive.manifest(name));
        if let Some(rank) = impossible_value(&self.theirs.catalog.table(&game), &offered, self.ours.control())? {
            let cause = format!("its value at {} is impossible", position_at(&game, rank)?);
            return Err(refusal(&format!("table of {}", quoted(name)), &cause));
        }
        let [ours, theirs] = self.tables(name);
        let had = ours.check(Thoroughness::Spot)?;
        if let Some(rank) = transfer::first_difference(&ours, &theirs)? {
            let message =
                format!("the archive's table of {game} differs from this one at {}", position_at(&game, rank)?);
            let help = "nothing was changed; `verify` here and with `--db` on the archive shows which is wrong";
            return Err(Error::input(message).with_help(help));
        }
        let new_share = offered.values.saturating_sub(had.values) as f64 / offered.values as f64;
        Ok((new_share * theirs.bytes() as f64) as u64)
    }

    fn require_room(&self, packed: u64) -> Result<()> {
        // sled's log holds earlier versions of its pages too.
        const ROOM_FACTOR: u64 = 2;
        let (need, free) = (ROOM_FACTOR * packed, free_disk(self.ours.catalog.folder.root()));
        if need > free {
            let (need, free) = (bytes(need as f64), bytes(free as f64));
            let message = format!("no space on the disk: the tables need about {need}, and {free} is free");
            return Err(Error::new(ErrorKind::Io, message));
        }
        Ok(())
    }

    fn copy_missing(&self, topic: Topic) -> Result<()> {
        let ours = self.ours.collection(topic);
        for key in self.archive.keys(topic) {
            if let (None, Some(body)) = (ours.body(&key)?, self.archive.body(topic, &key)?) {
                ours.put_body(&key, body)?;
            }
        }
        Ok(())
    }

    /// A claim whose place is taken here comes in as a statement.
    fn merge_proofs(&self) -> Result<()> {
        let ours = self.ours.collection(Topic::Proofs);
        for key in self.archive.keys(Topic::Proofs) {
            let Some(offered) = self.theirs.collection(Topic::Proofs).get::<Document>(&key)? else { continue };
            let mut is_there = false;
            ours.update(&key, |own: Option<Document>| {
                is_there = own.as_ref().is_none_or(|own| *own == offered);
                Ok(own.is_none().then(|| offered.clone()))
            })?;
            if !is_there {
                keep_claim(&ours, &key, &offered)?;
            }
        }
        Ok(())
    }

    fn merge_quotients(&self) -> Result<()> {
        for key in self.archive.keys(Topic::Quotients) {
            let offered = self.theirs.collection(Topic::Quotients).get::<StoredQuotient>(&key)?;
            self.ours.collection(Topic::Quotients).update(&key, |own: Option<StoredQuotient>| {
                Ok(offered.filter(|offered| own.is_none_or(|own| offered.reaches_beyond(&own))))
            })?;
        }
        Ok(())
    }
}

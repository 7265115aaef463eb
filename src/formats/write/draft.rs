//! A file that is written in full before it takes another's place.
//!
//! Until then it has no name, so that nothing is left behind however the process ends.

use std::fs::{self, File, Metadata};
use std::io::{self, Seek};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::base::machine::{output, sync_folder};

pub struct Draft {
    pub file: File,
    target: PathBuf,
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn overwrite(file: &mut File, content: &mut File) -> io::Result<()> {
    file.rewind()?;
    content.rewind()?;
    let length = io::copy(content, file)?;
    file.set_len(length)?;
    file.sync_all()
}

impl Draft {
    /// Starts on what is to be at `target`, which is no link.
    pub fn new(target: PathBuf) -> io::Result<Self> {
        let existing = fs::metadata(&target).ok();
        if let Some(about) = &existing {
            // The superuser may write anything, but a file without write permission is still meant to stay.
            if about.permissions().readonly() {
                return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
            }
            output::check_writable(&target)?;
        }
        let folder = folder_of(&target);
        fs::metadata(folder)?;
        let file = output::unnamed_in(folder).or_else(|_| tempfile::tempfile_in(folder));
        // A file may be writable in a folder that is not.
        let file =
            file.or_else(|cause| if existing.is_some() { tempfile::tempfile() } else { Err(cause.kind().into()) })?;
        Ok(Self { file, target })
    }

    /// Gives the draft a passing name beside the target.
    fn named(&mut self) -> io::Result<NamedTempFile> {
        let (mut builder, folder) = (tempfile::Builder::new(), folder_of(&self.target));
        builder.prefix(".grundydb-");
        if let Some(permissions) = output::new_permissions() {
            builder.permissions(permissions);
        }
        let link = |name: &Path| output::give_name(&self.file, name).and_then(|()| self.file.try_clone());
        builder.make_in(folder, link).or_else(|_| {
            let mut copy = builder.tempfile_in(folder)?;
            self.file.rewind()?;
            io::copy(&mut self.file, &mut copy)?;
            copy.as_file().sync_all()?;
            Ok(copy)
        })
    }

    /// A named draft with the owner and the mode of the old file.
    fn named_like(&mut self, old: &Metadata) -> io::Result<NamedTempFile> {
        // The mode comes first, so that a private file's successor is never open to others under a name.
        self.file.set_permissions(old.permissions())?;
        let named = self.named()?;
        output::copy_owner(named.as_file(), old)?;
        named.as_file().set_permissions(old.permissions())?;
        Ok(named)
    }

    /// Writes the draft over the old file's own bytes, which are put back if that fails.
    fn copy_over(self) -> io::Result<()> {
        let Self { file: mut draft, target } = self;
        let mut old = File::options().read(true).write(true).open(&target)?;
        let mut backup = tempfile::tempfile_in(folder_of(&target)).or_else(|_| tempfile::tempfile())?;
        io::copy(&mut old, &mut backup)?;
        let written = overwrite(&mut old, &mut draft);
        // On a full disk, putting them back may need the draft's room.
        drop(draft);
        written.or_else(|cause| overwrite(&mut old, &mut backup).and(Err(cause)))
    }

    /// The draft so far, to be read from its start.
    pub fn contents(&mut self) -> io::Result<&File> {
        self.file.rewind().map(|()| &self.file)
    }

    /// Puts the draft in the target's place, for good.
    pub fn commit(mut self) -> io::Result<()> {
        self.file.sync_all()?;
        let named = match fs::metadata(&self.target) {
            Err(_) => self.named()?,
            // A new file would part the old one from its other names.
            Ok(old) if output::has_other_names(&old) => return self.copy_over(),
            Ok(old) => match self.named_like(&old) {
                Err(cause) if cause.kind() == io::ErrorKind::PermissionDenied => return self.copy_over(),
                named => named?,
            },
        };
        named.persist(&self.target).map_err(|failure| failure.error)?;
        match sync_folder(folder_of(&self.target)) {
            // Some folders cannot be read, and the file is in place all the same.
            Err(cause) if cause.kind() == io::ErrorKind::PermissionDenied => Ok(()),
            synced => synced,
        }
    }
}

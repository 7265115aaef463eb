//! Turning a function into machine code.

use std::mem::ManuallyDrop;
use std::sync::{LazyLock, Mutex};

use cranelift_codegen::Context;
use cranelift_codegen::ir::Function;
use cranelift_codegen::isa::OwnedTargetIsa;
use cranelift_codegen::settings::{self, Configurable};
use cranelift_codegen::verify_function;
use cranelift_jit::{JITBuilder, JITModule};
use cranelift_module::{Module, default_libcall_names};

use super::workspace::Workspace;

/// The arena, the workspace, a tally's cells, marks and round, and the constants.
pub type Entry = unsafe extern "C" fn(*mut i64, *mut Workspace, *const u32, *mut u32, u64, *const i64) -> u64;

/// This processor, if code can be generated for it.
pub static PROCESSOR: LazyLock<Option<OwnedTargetIsa>> = LazyLock::new(|| {
    let mut flags = settings::builder();
    flags.set("opt_level", "speed").ok()?;
    flags.set("enable_verifier", "false").ok()?;
    let processor = cranelift_native::builder().ok()?.finish(settings::Flags::new(flags)).ok()?;
    (processor.pointer_bits() == 64).then_some(processor)
});

/// The memory that holds generated code.
struct Pages(ManuallyDrop<JITModule>);

impl Drop for Pages {
    #[allow(unsafe_code)]
    fn drop(&mut self) {
        // SAFETY: the module is not used again, and its code is called only through the `Compiled` that owns it.
        unsafe { ManuallyDrop::take(&mut self.0).free_memory() }
    }
}

/// One function as machine code, which any number of threads may run.
pub struct Compiled {
    pub entry: Entry,
    /// Whether it reads some of its constants as it runs.
    pub is_general: bool,
    _pages: Mutex<Pages>,
}

impl Compiled {
    /// `None` if this system does not allow it. The function is one that `entry::write` wrote.
    pub fn new(function: Function, is_general: bool) -> Option<Self> {
        let processor = PROCESSOR.clone()?;
        // Once is enough: Cranelift's own flag would verify again after each of its passes.
        debug_assert_eq!(verify_function(&function, &*processor), Ok(()));
        let module = JITModule::new(JITBuilder::with_isa(processor, default_libcall_names()));
        let (mut pages, mut context) = (Pages(ManuallyDrop::new(module)), Context::for_function(function));
        let name = pages.0.declare_anonymous_function(&context.func.signature).ok()?;
        let defined = pages.0.define_function(name, &mut context);
        debug_assert!(defined.is_ok(), "the generated code is not valid: {defined:?}");
        defined.ok()?;
        pages.0.finalize_definitions().ok()?;
        // SAFETY: `entry::write` gave the function this signature, in the system's calling convention.
        #[allow(unsafe_code)]
        let entry = unsafe { std::mem::transmute::<*const u8, Entry>(pages.0.get_finalized_function(name)) };
        Some(Self { entry, is_general, _pages: pages.into() })
    }
}

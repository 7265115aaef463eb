//! Run-time choice between vector and portable machine code for one source.

use std::sync::LazyLock;

static ALLOWED: LazyLock<bool> = LazyLock::new(|| std::env::var_os("GRUNDYDB_PORTABLE").is_none());

/// Runs `work` compiled for AVX2 where the processor has it, unless `GRUNDYDB_PORTABLE` is set.
///
/// Only code inlined into `work` is affected, so mark it `#[inline(always)]`.
#[inline]
pub fn vectorised<R>(work: impl FnOnce() -> R) -> R {
    if *ALLOWED { best(work) } else { work() }
}

#[cfg(target_arch = "x86_64")]
#[inline]
fn best<R>(work: impl FnOnce() -> R) -> R {
    #[target_feature(enable = "avx2,bmi1,popcnt")]
    fn with_avx2<R>(work: impl FnOnce() -> R) -> R {
        work()
    }

    if is_x86_feature_detected!("avx2") && is_x86_feature_detected!("bmi1") && is_x86_feature_detected!("popcnt") {
        // SAFETY: the processor has every instruction set that `with_avx2` is compiled for.
        #[allow(unsafe_code)]
        return unsafe { with_avx2(work) };
    }
    work()
}

#[cfg(not(target_arch = "x86_64"))]
#[inline]
fn best<R>(work: impl FnOnce() -> R) -> R {
    work()
}

//! Which vector instructions the lanes run on. The boards are the same with any.

use pulp::Arch;

/// All that are of use on this processor, the quickest first.
pub fn instruction_sets() -> impl Iterator<Item = Arch> {
    #[cfg(target_arch = "x86_64")]
    let vectors = [
        // Processors from before VBMI lower their clock for AVX-512 by more than it gains.
        (pulp::x86::V4::try_new().map(Arch::V4)).filter(|_| is_x86_feature_detected!("avx512vbmi")),
        pulp::x86::V3::try_new().map(Arch::V3),
    ];
    #[cfg(not(target_arch = "x86_64"))]
    let vectors = [Some(Arch::new())];
    vectors.into_iter().flatten().chain([Arch::Scalar])
}

pub fn quickest_instructions() -> Arch {
    instruction_sets().next().unwrap_or(Arch::Scalar)
}

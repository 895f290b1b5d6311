// Helpers for kernels of 256 threads that share out a list whose length only the GPU knows.
// wgpu-native does not clear workgroup memory, as WebGPU says it should, so each kernel does.

var<workgroup> partial_sums: array<u32, 256>;

// A count that no buffer could hold stays such a count, where it would wrap round to a small one.
fn capped_sum(one: u32, other: u32) -> u32 {
  return min(one + other, 0x7fffffffu);
}

// The sum of `value` over the threads up to and including this one. Afterwards `partial_sums`
// holds every thread's result.
fn running_sum(thread: u32, value: u32) -> u32 {
  var sum = value;
  workgroupBarrier();
  partial_sums[thread] = sum;
  for (var reach = 1u; reach < 256u; reach *= 2u) {
    workgroupBarrier();
    if thread >= reach {
      sum = capped_sum(sum, partial_sums[thread - reach]);
    }
    workgroupBarrier();
    partial_sums[thread] = sum;
  }
  workgroupBarrier();
  return sum;
}

// The start and end of one group's share of `count` entries.
fn share_of(count: u32, group: u32, groups: u32) -> vec2u {
  let each = (count / groups / 256u + 1u) * 256u;
  return min(vec2u(group, group + 1u) * each, vec2u(count));
}

// A key with this value is dropped by the sort.
const no_key = 0xffffffffu;

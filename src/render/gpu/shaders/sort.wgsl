// One stable pass of a radix sort, by 8 bits. No group waits for another, which WebGPU would not
// promise to end: the counts go through memory between three dispatches.

struct Pass {
  shift: u32,
  groups: u32,
  count_in: u32,   // Which counter holds the length of the list,
  count_out: u32,  // and which gets the length without the dropped keys.
}

@group(0) @binding(0) var<uniform> job: Pass;
@group(0) @binding(1) var<storage, read_write> counters: array<u32>;
// 256 totals, then for each digit a count for each group.
@group(0) @binding(2) var<storage, read_write> counts: array<u32>;
@group(0) @binding(3) var<storage, read> keys: array<u32>;
@group(0) @binding(4) var<storage, read> values: array<u32>;
@group(0) @binding(5) var<storage, read_write> sorted_keys: array<u32>;
@group(0) @binding(6) var<storage, read_write> sorted_values: array<u32>;

var<workgroup> tally: array<atomic<u32>, 256>;

@compute @workgroup_size(256)
fn count(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
  atomicStore(&tally[thread], 0u);
  workgroupBarrier();
  let share = share_of(counters[job.count_in], group.x, job.groups);
  for (var at = share.x + thread; at < share.y; at += 256u) {
    let key = keys[at];
    if key != no_key {
      atomicAdd(&tally[(key >> job.shift) & 255u], 1u);
    }
  }
  workgroupBarrier();
  counts[256u + thread * job.groups + group.x] = atomicLoad(&tally[thread]);
}

// One group for each digit turns its counts into where each group's keys of that digit start.
@compute @workgroup_size(256)
fn offsets(@builtin(workgroup_id) digit: vec3u, @builtin(local_invocation_index) thread: u32) {
  let row = 256u + digit.x * job.groups;
  let each = (job.groups + 255u) / 256u;
  let mine = min(vec2u(thread, thread + 1u) * each, vec2u(job.groups));
  var sum = 0u;
  for (var group = mine.x; group < mine.y; group++) {
    sum += counts[row + group];
  }
  var before = running_sum(thread, sum) - sum;
  for (var group = mine.x; group < mine.y; group++) {
    let here = counts[row + group];
    counts[row + group] = before;
    before += here;
  }
  if thread == 255u {
    counts[digit.x] = before;
  }
}

// For each 32 threads and each digit, a bit for each thread that holds a key of that digit.
var<workgroup> holders: array<atomic<u32>, 2048>;
var<workgroup> next_place: array<u32, 256>;
var<workgroup> list_length: u32;

@compute @workgroup_size(256)
fn scatter(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
  for (var word = 0u; word < 8u; word++) {
    atomicStore(&holders[word * 256u + thread], 0u);
  }
  let total = counts[thread];
  let through = running_sum(thread, total);
  next_place[thread] = through - total + counts[256u + thread * job.groups + group.x];
  if thread == 255u {
    list_length = counters[job.count_in];
    if group.x == 0u && job.count_out != job.count_in {
      counters[job.count_out] = through;
    }
  }
  let share = share_of(workgroupUniformLoad(&list_length), group.x, job.groups);
  for (var first = share.x; first < share.y; first += 256u) {
    let at = first + thread;
    var key = no_key;
    if at < share.y {
      key = keys[at];
    }
    let digit = (key >> job.shift) & 255u;
    let bit = 1u << (thread % 32u);
    if key != no_key {
      atomicOr(&holders[thread / 32u * 256u + digit], bit);
    }
    workgroupBarrier();
    if key != no_key {
      var place = next_place[digit];
      for (var word = 0u; word < thread / 32u; word++) {
        place += countOneBits(atomicLoad(&holders[word * 256u + digit]));
      }
      place += countOneBits(atomicLoad(&holders[thread / 32u * 256u + digit]) & (bit - 1u));
      sorted_keys[place] = key;
      sorted_values[place] = values[at];
    }
    workgroupBarrier();
    for (var word = 0u; word < 8u; word++) {
      next_place[thread] += countOneBits(atomicExchange(&holders[word * 256u + thread], 0u));
    }
    workgroupBarrier();
  }
}

// A host that owns the loop, and takes poses, events and images: example_embed WORLD

#include <diorama/c_api.h>
#include <stdio.h>

enum { width = 160, height = 90, middle = height / 2 * width + width / 2 };

static int play(Diorama* host, const char* address) {
  static uint8_t colour[4 * width * height];
  static float depth[width * height];
  static int32_t things[width * height];

  int ready = diorama_open(host, address);
  while (ready == 0) {
    ready = diorama_wait(host, 0.016, NULL);
  }
  if (ready < 0 || diorama_step(host, 1.0 / 60) < 0) {
    return -1;
  }
  puts(diorama_events(host));

  DioramaPose pose;
  if (diorama_thing_pose(host, 0, &pose) < 0) {
    return -1;
  }
  const float* at = pose.position;
  const DioramaCamera above = {
      {at[0], at[1] + 1.5F, at[2] + 0.1F}, {at[0], at[1], at[2]}, 60, {0, 1, 0}};
  if (diorama_render(host, &above, width, height, colour, depth, things) < 0) {
    return -1;
  }
  const char* seen = things[middle] < 0 ? "the place" : diorama_thing_id(host, things[middle]);
  printf("%s is %.2f m away\n", seen, depth[middle]);
  return 0;
}

int main(int count, char** words) {
  Diorama* host = diorama_create(0, DIORAMA_PATIENT);
  const int failed = play(host, count == 2 ? words[1] : NULL) < 0;
  if (failed) {
    fprintf(stderr, "%s\n", diorama_error(host));
  }
  diorama_destroy(host);
  return failed;
}

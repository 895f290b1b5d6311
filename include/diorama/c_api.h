#pragma once

// Diorama for C, and for any language that can call C. Functions are only ever added, and no
// struct changes. One thread at a time may use a `Diorama`. Text is UTF-8, and text that is
// returned lasts until the next call on the same `Diorama`.

// NOLINTBEGIN(modernize-*,performance-enum-size): this is C
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/// An engine, and the game that it is playing.
typedef struct Diorama Diorama;

/// Flags of `diorama_create`. Steps and pictures wait for what they need, so that results never
/// depend on timing.
#define DIORAMA_PATIENT 1U
#define DIORAMA_SPEAKERS 2U

/// Metres, y up, right-handed.
typedef struct DioramaPose {
  float position[3];  ///< Of its own frame: for a thing of a world package, the middle of its base.
  float rotation[4];  ///< x, y, z, w.
  int32_t visible;
} DioramaPose;

typedef struct DioramaCamera {
  float eye[3];
  float look[3];
  float fov;    ///< Vertical, degrees.
  float up[3];  ///< A direction that points up the picture. Zeros keep the horizon level.
} DioramaCamera;

/// Rises whenever a function is added.
uint32_t diorama_api_version(void);

/// `threads` of 0 is one for each core. Null only if there is no memory; any other failure is
/// told by `diorama_open`.
Diorama* diorama_create(uint32_t threads, uint32_t flags);
void diorama_destroy(Diorama* host);

// On a failure the rest return -1 or null, and `diorama_error` says why.
const char* diorama_error(const Diorama* host);

/// Starts loading a world of any format, in place of the last. A `.ferret` is checked first.
int diorama_open(Diorama* host, const char* address);
/// Carries the load on for about this long. 1 once the world is playable, and 0 until then.
/// `progress`, unless it is null, gets from 0 to 1.
int diorama_wait(Diorama* host, double seconds, float* progress);

/// Takes every step of 1/60 s that fits, and takes in what has loaded since.
int diorama_step(Diorama* host, double seconds);
/// The events of the last `diorama_step`, as a JSON list of `sim`'s.
const char* diorama_events(Diorama* host);
/// One request of `sim`, and its answer. One that is refused is answered too, and is no failure.
const char* diorama_request(Diorama* host, const char* json);

int32_t diorama_thing_count(Diorama* host);
const char* diorama_thing_id(Diorama* host, int32_t thing);
int diorama_thing_pose(Diorama* host, int32_t thing, DioramaPose* pose);

/// From `camera`, or with null from the player's. Each image that is not null gets a value for each
/// pixel, from the top row down: four bytes of RGBA, metres ahead or 0, and a thing or -1.
int diorama_render(Diorama* host, const DioramaCamera* camera, uint32_t width, uint32_t height,
                   uint8_t* colour, float* depth, int32_t* things);

#ifdef __cplusplus
}
#endif
// NOLINTEND(modernize-*,performance-enum-size)

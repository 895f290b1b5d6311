#pragma once

// The API for C, and for any language that can call C. Later releases only add functions, and never
// change a struct. Only one thread at a time may use a `Diorama`. All text is UTF-8, and a returned
// string is valid until the next call on the same `Diorama`. In a process that is forked from the
// one that made it, every call on it fails.

// NOLINTBEGIN(modernize-*,performance-enum-size): this is C
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/// An opaque handle to an engine and the game that it is playing.
typedef struct Diorama Diorama;

/// A flag of `diorama_create`. Steps and pictures block until the data that they need has loaded,
/// so that results never depend on timing.
#define DIORAMA_PATIENT 1U
/// A flag of `diorama_create`. Sound is played through the sound card.
#define DIORAMA_SPEAKERS 2U

/// The pose of a thing, in metres, in a right-handed frame with y up.
typedef struct DioramaPose {
  /// The origin of the thing's own frame. In a world package, that is the middle of its base.
  float position[3];
  float rotation[4];  ///< A quaternion: x, y, z, w.
  int32_t visible;    ///< 1 if the thing is drawn, and otherwise 0.
} DioramaPose;

/// A perspective camera, in the world's frame.
typedef struct DioramaCamera {
  float eye[3];   ///< The camera's position.
  float look[3];  ///< A point that appears in the middle of the picture.
  float fov;      ///< The vertical field of view, in degrees.
  float up[3];    ///< A direction that points up the picture. Zeros keep the horizon level.
} DioramaCamera;

/// Returns the version of this API, which rises whenever a function is added.
uint32_t diorama_api_version(void);

/// Creates an engine. A `threads` of 0 means one for each core, and `flags` combines the flags
/// above. Returns null only if memory runs out. `diorama_open` reports any other failure.
Diorama* diorama_create(uint32_t threads, uint32_t flags);
/// Destroys the engine and its world. `host` may be null.
void diorama_destroy(Diorama* host);

// When one of the remaining functions fails, it returns -1 or null and `diorama_error` says why.

/// Returns why the last call failed, or an empty string if it succeeded.
const char* diorama_error(const Diorama* host);

/// Starts loading a world of any format from a path or URL, in place of the current one, and
/// returns 0. A `.ferret` is read and checked before the call returns.
int diorama_open(Diorama* host, const char* address);
/// Runs the load for about `seconds`. Returns 1 once the world is playable, and 0 until then. If
/// `progress` is not null, it receives a value from 0 to 1.
int diorama_wait(Diorama* host, double seconds, float* progress);

/// Creates another `Diorama` that plays a new world of the same scene, as it is at the start. The
/// two share their engine and all that was loaded, and each can be used on its own thread. The new
/// one runs no package's code and cannot `diorama_open`. The first call blocks until all has
/// loaded.
Diorama* diorama_another(Diorama* host);
/// Takes in what has loaded since the last call, then simulates `seconds` in whole steps of 1/60 s.
/// Any remainder is kept for the next call. Returns 0.
int diorama_step(Diorama* host, double seconds);
/// Returns the events of the last `diorama_step` as a JSON array, in the form that `sim` writes.
const char* diorama_events(Diorama* host);
/// Carries out one JSON request of `sim` and returns the JSON answer. A refused request is not a
/// failure of this call: its answer has `"ok": false`.
const char* diorama_request(Diorama* host, const char* json);

/// Returns all that is simulated as bytes, and writes their number to `size`. They are valid until
/// the next call on the same `Diorama`.
const uint8_t* diorama_snapshot(Diorama* host, size_t* size);
/// Restores a snapshot of this world or of another copy of it, and returns 0.
int diorama_restore_snapshot(Diorama* host, const uint8_t* bytes, size_t size);
/// Returns the number of things. The other functions name a thing by an index below this number.
int32_t diorama_thing_count(Diorama* host);
/// Returns the id of the thing at an index.
const char* diorama_thing_id(Diorama* host, int32_t thing);
/// Writes a thing's current pose to `pose`, and returns 0.
int diorama_thing_pose(Diorama* host, int32_t thing, DioramaPose* pose);

/// Draws a frame from `camera`, or from the player's camera if that is null, and returns 0. Each
/// buffer that is not null receives `width * height` pixels, from the top row down. `colour` gets
/// four bytes of RGBA for each. `depth` gets metres along the camera's axis, or 0 for the sky.
/// `things` gets the index of the thing that is seen, or -1.
int diorama_render(Diorama* host, const DioramaCamera* camera, uint32_t width, uint32_t height,
                   uint8_t* colour, float* depth, int32_t* things);

#ifdef __cplusplus
}
#endif
// NOLINTEND(modernize-*,performance-enum-size)

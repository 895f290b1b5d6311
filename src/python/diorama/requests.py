"""Every request as a method. `scripts/generate.py` writes this file. Do not edit it."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, Literal, NotRequired, TypedDict, cast

from diorama.values import File, Record, Vector


class Answer(TypedDict):
    #: What has happened since the last request.
    events: list[Record]


class WorldAnswer(Answer):
    world: Record


class HashAnswer(Answer):
    hash: str


class RideSpeedAnswer(Answer):
    value: float


class LightGainAnswer(Answer):
    value: float


class RenderAnswer(Answer):
    intrinsics: Record
    pose: Record


class LoadingAnswer(Answer):
    loading: Record


AssetAnswer = TypedDict("AssetAnswer", {"in": bool, "events": list[Record]})


class ThingsAnswer(Answer):
    things: list[Record]


class ThingAnswer(Answer):
    thing: Record


class FindAnswer(Answer):
    thing: Record | None


class NearAnswer(Answer):
    things: list[Record]


class TaggedAnswer(Answer):
    things: list[Record]


class StandForAnswer(Answer):
    position: list[float]
    facing: float


class SpotAnswer(Answer):
    position: list[float]
    rotation: list[float]


class RayAnswer(Answer):
    hit: Record | None


class JointAnswer(Answer):
    value: float


class BreakApartAnswer(Answer):
    pieces: list[str]


class SignalAnswer(Answer):
    taken: bool


class AddCharacterAnswer(Answer):
    thing: Record


class BodyAnswer(Answer):
    radius: float
    height: float
    eyeHeight: float
    stepHeight: float
    maxSlope: float
    walkSpeed: float
    runSpeed: float
    model: str | None


class PlayerAnswer(Answer):
    position: list[float]
    facing: float
    velocity: list[float]
    onGround: bool
    riding: str | None
    inventory: list[str]
    going: bool
    blocked: bool
    blockedBy: str | None
    holding: str | None
    pitch: float


class LimitAnswer(Answer):
    velocity: list[float]


class PathAnswer(Answer):
    points: list[list[float]]
    complete: bool
    shortBy: float


class DistanceAnswer(Answer):
    distance: float | None


class SnapAnswer(Answer):
    point: list[float] | None


class RandomPointAnswer(Answer):
    point: list[float] | None


class MapAnswer(Answer):
    origin: list[float]
    cell: float
    size: list[int]


class GoToAnswer(Answer):
    points: list[list[float]]
    complete: bool
    shortBy: float


class TimeAnswer(Answer):
    hours: float
    sun: NotRequired[Record]


class ZoneWeightAnswer(Answer):
    weight: float


class GroundAnswer(Answer):
    height: float | None
    region: str | None


class SampleAnswer(Answer):
    sample: float


class SpawnAnswer(Answer):
    thing: Record


class HelperAnswer(Answer):
    position: list[float]
    rotation: list[float]
    hit: NotRequired[Record | None]
    depth: NotRequired[float]
    inside: NotRequired[str | None]
    data: NotRequired[Any]


class ActionsAnswer(Answer):
    actions: Record
    turned: list[float]


class AimAnswer(Answer):
    hit: Record | None
    thing: str | None
    pointer: list[float]


class HudAnswer(Answer):
    hud: Record
    buttons: list[str]
    focus: str | None
    menu: bool


class SoundAnswer(Answer):
    sound: int


class SavedGamesAnswer(Answer):
    slots: list[str]


class StoredAnswer(Answer):
    value: Any


class LevelsAnswer(Answer):
    level: str
    levels: list[str]


class PkgAddAnswer(Answer):
    package: Record


class PkgListAnswer(Answer):
    packages: list[Record]


class PkgLoadedAnswer(Answer):
    loaded: list[str]


class PkgTextAnswer(Answer):
    text: str


class CommandAnswer(Answer):
    result: Any


class Requests(ABC):
    """The keys of an answer are spelled as in JSON. A request that is refused raises `Error`."""

    @abstractmethod
    def request(self, do: str, members: Record | None = None) -> Any: ...

    def step(
        self,
        seconds: float,
    ) -> Answer:
        """Lets time pass, in whole steps of 1/60 s.

        Args:
            seconds: How long. A remainder is kept for the next `step`.
        """
        members: Record = {
            "seconds": seconds,
        }
        return cast("Answer", self.request("step", members))

    def world(
        self,
    ) -> WorldAnswer:
        """Describes the world.

        Returns:
            world: Its names, spawn, routes and lines.
        """
        members: Record = {
        }
        return cast("WorldAnswer", self.request("world", members))

    def hash(
        self,
    ) -> HashAnswer:
        """Gives a hash of all that is simulated.

        Returns:
            hash: The hash, as 16 hexadecimal digits.
        """
        members: Record = {
        }
        return cast("HashAnswer", self.request("hash", members))

    def save(
        self,
        file: File,
    ) -> Answer:
        """Saves all that is simulated, and in a game its scripts' state.

        Args:
            file: The file to write.
        """
        members: Record = {
            "file": file,
        }
        return cast("Answer", self.request("save", members))

    def restore(
        self,
        file: File,
    ) -> Answer:
        """Restores a saved state. A game first travels to its level.

        Args:
            file: A file that `save` wrote.
        """
        members: Record = {
            "file": file,
        }
        return cast("Answer", self.request("restore", members))

    def bake_navmesh(
        self,
        file: File,
    ) -> Answer:
        """Writes the navmesh of everything that is solid now.

        Args:
            file: The file to write.
        """
        members: Record = {
            "file": file,
        }
        return cast("Answer", self.request("bakeNavmesh", members))

    def ride_speed(
        self,
        value: float | None = None,
    ) -> RideSpeedAnswer:
        """Reads or sets the top speed of all vehicles.

        Args:
            value: The new speed, from 0 to 200 m/s.

        Returns:
            value: The value that it now has.
        """
        members: Record = {
            "value": value,
        }
        return cast("RideSpeedAnswer", self.request("rideSpeed", members))

    def light_gain(
        self,
        value: float | None = None,
    ) -> LightGainAnswer:
        """Reads or sets the factor by which the light on meshes is multiplied.

        Args:
            value: The new factor, from 0 to 1000.

        Returns:
            value: The value that it now has.
        """
        members: Record = {
            "value": value,
        }
        return cast("LightGainAnswer", self.request("lightGain", members))

    def draw_things_as(
        self,
        form: Literal["record", "mesh", "splat"],
    ) -> Answer:
        """Chooses the form in which things are drawn.

        Args:
            form: With `record`, each thing's record chooses.
        """
        members: Record = {
            "form": form,
        }
        return cast("Answer", self.request("drawThingsAs", members))

    def render(
        self,
        file: File | None = None,
        depth: File | None = None,
        ids: File | None = None,
        eye: Vector | None = None,
        look: Vector | None = None,
        up: Vector | None = None,
        camera: str | None = None,
        who: str | None = None,
        size: str | Sequence[int] | None = None,
        fov: float | None = None,
        hfov: float | None = None,
        near: float | None = None,
        splats: Literal["gpu", "cpu"] | None = None,
        place_only: bool | None = None,
        exact: bool | None = None,
        budget: int | None = None,
        boxes: bool | None = None,
        collision: bool | None = None,
        navmesh: bool | None = None,
        hud: bool | None = None,
    ) -> RenderAnswer:
        """Draws a picture, by default of what the player sees.

        Args:
            file: The PNG to write the colour to.
            depth: A PNG or PFM to write the depth to.
            ids: A PNG to write the thing at each pixel to.
            eye: Where the camera is. It needs `look`.
            look: The point that the camera looks at. It needs `eye`.
            up: The direction that is up for that camera.
            camera: The id of a camera thing to look through.
            who: The character whose camera it is, by default the player.
            size: The size in pixels, as `"640x360"` or `[640, 360]`.
            fov: The vertical field of view, in degrees.
            hfov: The horizontal field of view, in place of `fov`.
            near: The near plane of splats, in metres. It is 0.1 by default.
            splats: The back end that draws.
            place_only: Draws the place on black, with no things.
            exact: Turns level of detail off.
            budget: The most splats that level of detail may pick.
            boxes: Outlines each thing's bounding box.
            collision: Outlines the collision shapes.
            navmesh: Outlines the navmesh.
            hud: Draws a game's HUD, or its menu, over the colour.

        Returns:
            intrinsics: The pinhole camera's `fx`, `fy`, `cx` and `cy`, in pixels.
            pose: The camera's `position` and `rotation`. It looks along its own -z.
        """
        members: Record = {
            "file": file,
            "depth": depth,
            "ids": ids,
            "eye": eye,
            "look": look,
            "up": up,
            "camera": camera,
            "who": who,
            "size": size,
            "fov": fov,
            "hfov": hfov,
            "near": near,
            "splats": splats,
            "placeOnly": place_only,
            "exact": exact,
            "budget": budget,
            "boxes": boxes,
            "collision": collision,
            "navmesh": navmesh,
            "hud": hud,
        }
        return cast("RenderAnswer", self.request("render", members))

    def loading(
        self,
    ) -> LoadingAnswer:
        """Reports what has loaded and what is on its way.

        Returns:
            loading: The timings, places, collision and streaming.
        """
        members: Record = {
        }
        return cast("LoadingAnswer", self.request("loading", members))

    def preload(
        self,
        eye: Vector,
        look: Vector,
        fov: float | None = None,
    ) -> Answer:
        """Starts streaming in what a camera would see.

        Args:
            eye: Where the camera is.
            look: The point that it looks at.
            fov: Its vertical field of view, in degrees.
        """
        members: Record = {
            "eye": eye,
            "look": look,
            "fov": fov,
        }
        return cast("Answer", self.request("preload", members))

    def keep_loaded(
        self,
        thing: str,
        on: bool | None = None,
    ) -> Answer:
        """Keeps a thing's model in memory, however far.

        Args:
            thing: The thing's id.
            on: With false, it streams as usual. The default is True.
        """
        members: Record = {
            "thing": thing,
            "on": on,
        }
        return cast("Answer", self.request("keepLoaded", members))

    def streaming(
        self,
        detail: float | None = None,
        wait: float | None = None,
        fade: float | None = None,
        budget: int | None = None,
    ) -> Answer:
        """Changes the settings of a world that streams.

        Args:
            detail: The factor on the distance at which things load.
            wait: The seconds for which an unneeded asset is kept.
            fade: The seconds over which a thing fades in.
            budget: The bytes that streamed assets may take.
        """
        members: Record = {
            "detail": detail,
            "wait": wait,
            "fade": fade,
            "budget": budget,
        }
        return cast("Answer", self.request("streaming", members))

    def asset(
        self,
        id: str,
    ) -> AssetAnswer:
        """Starts loading an asset, if it has not loaded.

        Args:
            id: The asset's id.

        Returns:
            in: Whether it has loaded. In `sim`, asking again waits for it.
        """
        members: Record = {
            "id": id,
        }
        return cast("AssetAnswer", self.request("asset", members))

    def eyes(
        self,
        points: Sequence[Vector],
        within: float | None = None,
    ) -> Answer:
        """Says where the viewers are. A vehicle that is far from them all keeps less ground.

        Args:
            points: The viewers' positions.
            within: The metres beyond which a vehicle is far. The default is 60.
        """
        members: Record = {
            "points": points,
            "within": within,
        }
        return cast("Answer", self.request("eyes", members))

    def things(
        self,
    ) -> ThingsAnswer:
        """Lists all the things.

        Returns:
            things: The world's own, then their pieces, then the spawned ones.
        """
        members: Record = {
        }
        return cast("ThingsAnswer", self.request("things", members))

    def thing(
        self,
        thing: str,
    ) -> ThingAnswer:
        """Describes one thing.

        Args:
            thing: The thing's id.

        Returns:
            thing: The thing as it is now.
        """
        members: Record = {
            "thing": thing,
        }
        return cast("ThingAnswer", self.request("thing", members))

    def find(
        self,
        words: str,
    ) -> FindAnswer:
        """Finds a thing by everyday words, such as "the trunk".

        Args:
            words: Words to match against labels, ids and kinds.

        Returns:
            thing: The best match, if there is one.
        """
        members: Record = {
            "words": words,
        }
        return cast("FindAnswer", self.request("find", members))

    def near(
        self,
        point: Vector,
        radius: float,
    ) -> NearAnswer:
        """Lists the visible things around a point.

        Args:
            point: The centre of the search.
            radius: How far away a thing's box may be, in metres.

        Returns:
            things: Those things, the nearest first.
        """
        members: Record = {
            "point": point,
            "radius": radius,
        }
        return cast("NearAnswer", self.request("near", members))

    def tagged(
        self,
        tag: str,
    ) -> TaggedAnswer:
        """Lists the things that have a tag.

        Args:
            tag: The tag.

        Returns:
            things: Those that have not been removed.
        """
        members: Record = {
            "tag": tag,
        }
        return cast("TaggedAnswer", self.request("tagged", members))

    def stand_for(
        self,
        thing: str,
        from_: Vector | None = None,
    ) -> StandForAnswer:
        """Says where to stand to use a thing.

        Args:
            thing: The thing's id.
            from_: The point that the user comes from.

        Returns:
            position: Where to put the feet.
            facing: The heading to face, in degrees.
        """
        members: Record = {
            "thing": thing,
            "from": from_,
        }
        return cast("StandForAnswer", self.request("standFor", members))

    def spot(
        self,
        thing: str,
        spot: str,
    ) -> SpotAnswer:
        """Gives the pose of one of a thing's spots for a rider.

        Args:
            thing: The thing's id.
            spot: The spot's name, such as `seat`.

        Returns:
            position: Where it is in the world.
            rotation: Its rotation, in which +z is forward and +y is up.
        """
        members: Record = {
            "thing": thing,
            "spot": spot,
        }
        return cast("SpotAnswer", self.request("spot", members))

    def ray(
        self,
        from_: Vector,
        direction: Vector,
        length: float,
    ) -> RayAnswer:
        """Casts a ray, which passes through the player.

        Args:
            from_: Where it starts.
            direction: Its direction, of any length but zero.
            length: How far it goes, in metres.

        Returns:
            hit: The first solid surface that it meets.
        """
        members: Record = {
            "from": from_,
            "direction": direction,
            "length": length,
        }
        return cast("RayAnswer", self.request("ray", members))

    def push(
        self,
        thing: str,
        impulse: Vector,
        at: Vector | None = None,
    ) -> Answer:
        """Applies an impulse to a thing.

        Args:
            thing: The thing's id.
            impulse: The impulse, in newton-seconds.
            at: The point that is pushed, or else the centre of mass.
        """
        members: Record = {
            "thing": thing,
            "impulse": impulse,
            "at": at,
        }
        return cast("Answer", self.request("push", members))

    def move(
        self,
        thing: str,
        point: Vector | None = None,
        yaw: float | None = None,
        rotation: Vector | None = None,
        scale: float | Vector | None = None,
    ) -> Answer:
        """Places, turns or scales a loose thing, and stops it. It needs at least one of the
        optional members.

        Args:
            thing: The thing's id.
            point: Where the middle of its base goes.
            yaw: Its new heading, in degrees.
            rotation: Its whole new rotation, instead of `yaw`.
            scale: One multiple of the size in its record, or three.
        """
        members: Record = {
            "thing": thing,
            "point": point,
            "yaw": yaw,
            "rotation": rotation,
            "scale": scale,
        }
        return cast("Answer", self.request("move", members))

    def slide(
        self,
        thing: str,
        way: Vector,
    ) -> Answer:
        """Moves a thing as far as its collision rules allow.

        Args:
            thing: The thing's id.
            way: The offset, in metres.
        """
        members: Record = {
            "thing": thing,
            "way": way,
        }
        return cast("Answer", self.request("slide", members))

    def set_velocity(
        self,
        thing: str,
        velocity: Vector,
        spin: Vector | None = None,
    ) -> Answer:
        """Sets a dynamic or kinematic body going.

        Args:
            thing: The thing's id.
            velocity: Its velocity, in m/s.
            spin: Its angular velocity, in degrees a second.
        """
        members: Record = {
            "thing": thing,
            "velocity": velocity,
            "spin": spin,
        }
        return cast("Answer", self.request("setVelocity", members))

    def reset(
        self,
        thing: str | None = None,
    ) -> Answer:
        """Puts things back as their records have them.

        Args:
            thing: The one to reset. Without it, all are reset.
        """
        members: Record = {
            "thing": thing,
        }
        return cast("Answer", self.request("reset", members))

    def joint(
        self,
        thing: str,
        joint: str | int,
        value: float | None = None,
    ) -> JointAnswer:
        """Reads or sets one of a thing's joints.

        Args:
            thing: The thing's id.
            joint: The joint's id or index.
            value: Degrees for a hinge, or metres for a slide.

        Returns:
            value: Its value now, which is within its limits.
        """
        members: Record = {
            "thing": thing,
            "joint": joint,
            "value": value,
        }
        return cast("JointAnswer", self.request("joint", members))

    def break_apart(
        self,
        thing: str,
        kick: Vector | None = None,
        parts: Sequence[str] | None = None,
    ) -> BreakApartAnswer:
        """Breaks pieces off a thing.

        Args:
            thing: The thing's id.
            kick: A velocity to add to each piece, in m/s.
            parts: The parts to break off, or else all.

        Returns:
            pieces: The pieces that came off.
        """
        members: Record = {
            "thing": thing,
            "kick": kick,
            "parts": parts,
        }
        return cast("BreakApartAnswer", self.request("breakApart", members))

    def animate(
        self,
        thing: str,
        animation: str | None = None,
    ) -> Answer:
        """Starts or stops a thing's animation.

        Args:
            thing: The thing's id.
            animation: The graph state or clip. With none, it stops.
        """
        members: Record = {
            "thing": thing,
            "animation": animation,
        }
        return cast("Answer", self.request("animate", members))

    def signal(
        self,
        thing: str,
        signal: str,
    ) -> SignalAnswer:
        """Sends a signal to a thing's animation graph.

        Args:
            thing: The thing's id.
            signal: The signal's name.

        Returns:
            taken: Whether a transition was waiting for it.
        """
        members: Record = {
            "thing": thing,
            "signal": signal,
        }
        return cast("SignalAnswer", self.request("signal", members))

    def drive(
        self,
        thing: str,
        throttle: float | None = None,
        right: float | None = None,
        brake: float | None = None,
    ) -> Answer:
        """Sets a vehicle's controls until the next `drive`.

        Args:
            thing: The thing's id.
            throttle: The throttle, from -1 to 1. The default is 0.
            right: The steering, from -1 (left) to 1 (right). The default is 0.
            brake: The brake, from 0 to 1. The default is 0.
        """
        members: Record = {
            "thing": thing,
            "throttle": throttle,
            "right": right,
            "brake": brake,
        }
        return cast("Answer", self.request("drive", members))

    def balance(
        self,
        thing: str,
        on: bool,
    ) -> Answer:
        """Sets whether a vehicle holds itself upright.

        Args:
            thing: The thing's id.
            on: With false, it can fall over.
        """
        members: Record = {
            "thing": thing,
            "on": on,
        }
        return cast("Answer", self.request("balance", members))

    def show(
        self,
        thing: str,
    ) -> Answer:
        """Shows a hidden thing and its children again.

        Args:
            thing: The thing's id.
        """
        members: Record = {
            "thing": thing,
        }
        return cast("Answer", self.request("show", members))

    def hide(
        self,
        thing: str,
    ) -> Answer:
        """Hides a loose thing and its children, which are then not solid either.

        Args:
            thing: The thing's id.
        """
        members: Record = {
            "thing": thing,
        }
        return cast("Answer", self.request("hide", members))

    def enable(
        self,
        thing: str,
    ) -> Answer:
        """Enables a disabled thing and its children again.

        Args:
            thing: The thing's id.
        """
        members: Record = {
            "thing": thing,
        }
        return cast("Answer", self.request("enable", members))

    def disable(
        self,
        thing: str,
    ) -> Answer:
        """Disables a loose thing and its children, which are then only drawn.

        Args:
            thing: The thing's id.
        """
        members: Record = {
            "thing": thing,
        }
        return cast("Answer", self.request("disable", members))

    def remove(
        self,
        thing: str,
    ) -> Answer:
        """Takes a loose thing and its children out of the world until a `reset`.

        Args:
            thing: The thing's id.
        """
        members: Record = {
            "thing": thing,
        }
        return cast("Answer", self.request("remove", members))

    def add_character(
        self,
        id: str,
        position: Vector,
        facing: float | None = None,
        radius: float | None = None,
        height: float | None = None,
        eye_height: float | None = None,
        step_height: float | None = None,
        max_slope: float | None = None,
        walk_speed: float | None = None,
        run_speed: float | None = None,
        model: str | None = None,
        clips: Record | None = None,
    ) -> AddCharacterAnswer:
        """Adds a character, which is then listed among the things.

        Args:
            id: Its id.
            position: Where its feet go.
            facing: Its heading, in degrees. The default is 0.
            radius: Its radius, in metres.
            height: Its height, in metres.
            eye_height: The height of its eyes. Until it is set, it follows `height`.
            step_height: The highest step that it climbs.
            max_slope: The steepest slope that it climbs, in degrees.
            walk_speed: Its speed on the walks that it takes by itself, in m/s.
            run_speed: Its speed when it runs to catch up, in m/s.
            model: A glTF file, the id of a model asset, `figure` or `none`.
            clips: The names of its model's `idle`, `walk`, `run`, `jump` and `fall`.

        Returns:
            thing: The new character.
        """
        members: Record = {
            "id": id,
            "position": position,
            "facing": facing,
            "radius": radius,
            "height": height,
            "eyeHeight": eye_height,
            "stepHeight": step_height,
            "maxSlope": max_slope,
            "walkSpeed": walk_speed,
            "runSpeed": run_speed,
            "model": model,
            "clips": clips,
        }
        return cast("AddCharacterAnswer", self.request("addCharacter", members))

    def body(
        self,
        who: str | None = None,
        radius: float | None = None,
        height: float | None = None,
        eye_height: float | None = None,
        step_height: float | None = None,
        max_slope: float | None = None,
        walk_speed: float | None = None,
        run_speed: float | None = None,
        model: str | None = None,
        clips: Record | None = None,
    ) -> BodyAnswer:
        """Reads or changes a character's size and look.

        Args:
            who: The character's id. The default is `player`.
            radius: Its radius, in metres.
            height: Its height, in metres.
            eye_height: The height of its eyes. Until it is set, it follows `height`.
            step_height: The highest step that it climbs.
            max_slope: The steepest slope that it climbs, in degrees.
            walk_speed: Its speed on the walks that it takes by itself, in m/s.
            run_speed: Its speed when it runs to catch up, in m/s.
            model: A glTF file, the id of a model asset, `figure` or `none`.
            clips: The names of its model's `idle`, `walk`, `run`, `jump` and `fall`.

        Returns:
            radius: Its radius, in metres.
            height: Its height, in metres.
            eyeHeight: The height of its eyes. Until it is set, it follows `height`.
            stepHeight: The highest step that it climbs.
            maxSlope: The steepest slope that it climbs, in degrees.
            walkSpeed: Its speed on the walks that it takes by itself, in m/s.
            runSpeed: Its speed when it runs to catch up, in m/s.
            model: A glTF file, the id of a model asset, `figure` or `none`.
        """
        members: Record = {
            "who": who,
            "radius": radius,
            "height": height,
            "eyeHeight": eye_height,
            "stepHeight": step_height,
            "maxSlope": max_slope,
            "walkSpeed": walk_speed,
            "runSpeed": run_speed,
            "model": model,
            "clips": clips,
        }
        return cast("BodyAnswer", self.request("body", members))

    def player(
        self,
        who: str | None = None,
    ) -> PlayerAnswer:
        """Describes the player, or another character.

        Args:
            who: The character's id. The default is `player`.

        Returns:
            position: Where its feet are.
            facing: Its heading, in degrees.
            velocity: The velocity at which it really moves, in m/s.
            onGround: Whether it is standing on something.
            riding: The thing that it rides.
            inventory: The items that it has.
            going: Whether it is walking along a path.
            blocked: Whether something held it back in the last step.
            blockedBy: That thing, or `player`. It is null for the place.
            holding: The thing that it carries.
            pitch: The angle of its view above level, in degrees.
        """
        members: Record = {
            "who": who,
        }
        return cast("PlayerAnswer", self.request("player", members))

    def walk(
        self,
        velocity: Vector,
        who: str | None = None,
    ) -> Answer:
        """Makes a character walk until the next `walk`.

        Args:
            velocity: The velocity, in m/s. Its y is ignored.
            who: The character's id. The default is `player`.
        """
        members: Record = {
            "velocity": velocity,
            "who": who,
        }
        return cast("Answer", self.request("walk", members))

    def jump(
        self,
        who: str | None = None,
    ) -> Answer:
        """Makes a character jump, if it is on the ground.

        Args:
            who: The character's id. The default is `player`.
        """
        members: Record = {
            "who": who,
        }
        return cast("Answer", self.request("jump", members))

    def look(
        self,
        facing: float,
        pitch: float | None = None,
        who: str | None = None,
    ) -> Answer:
        """Turns a character's view.

        Args:
            facing: The heading, in degrees.
            pitch: The angle above level, in degrees. The default is 0.
            who: The character's id. The default is `player`.
        """
        members: Record = {
            "facing": facing,
            "pitch": pitch,
            "who": who,
        }
        return cast("Answer", self.request("look", members))

    def camera(
        self,
        mode: Literal["first", "third", "fixed"],
        distance: float | None = None,
        eye: Vector | None = None,
        look: Vector | None = None,
        fov: float | None = None,
        who: str | None = None,
        seconds: float | None = None,
    ) -> Answer:
        """Says where a character's camera is.

        Args:
            mode: At its eyes, behind its shoulder, or at `eye`.
            distance: How far behind it is in `third`, in metres.
            eye: Where a `fixed` camera is. The default is where it is now.
            look: What a `fixed` camera looks at, in place of the character.
            fov: The vertical field of view, in degrees.
            who: The character's id. The default is `player`.
            seconds: How long it takes to glide there. The default is 0.
        """
        members: Record = {
            "mode": mode,
            "distance": distance,
            "eye": eye,
            "look": look,
            "fov": fov,
            "who": who,
            "seconds": seconds,
        }
        return cast("Answer", self.request("camera", members))

    def teleport(
        self,
        point: Vector,
        who: str | None = None,
    ) -> Answer:
        """Puts a character at a point, or at the nearest free spot.

        Args:
            point: Where its feet go.
            who: The character's id. The default is `player`.
        """
        members: Record = {
            "point": point,
            "who": who,
        }
        return cast("Answer", self.request("teleport", members))

    def limit(
        self,
        point: Vector,
        velocity: Vector,
    ) -> LimitAnswer:
        """Applies the world's walk limit to a walker's velocity.

        Args:
            point: Where the walker is.
            velocity: The velocity that they want, in m/s.

        Returns:
            velocity: The velocity that the limit allows.
        """
        members: Record = {
            "point": point,
            "velocity": velocity,
        }
        return cast("LimitAnswer", self.request("limit", members))

    def use(
        self,
        thing: str,
        who: str | None = None,
    ) -> Answer:
        """Uses a thing, as the E key does.

        Args:
            thing: The thing's id.
            who: The character's id. The default is `player`.
        """
        members: Record = {
            "thing": thing,
            "who": who,
        }
        return cast("Answer", self.request("use", members))

    def get_on(
        self,
        thing: str,
        character: File | None = None,
        who: str | None = None,
    ) -> Answer:
        """Seats a character on a thing that has a seat.

        Args:
            thing: The thing's id.
            character: A skinned glTF to draw as the rider.
            who: The character's id. The default is `player`.
        """
        members: Record = {
            "thing": thing,
            "character": character,
            "who": who,
        }
        return cast("Answer", self.request("getOn", members))

    def get_off(
        self,
        thing: str,
        who: str | None = None,
    ) -> Answer:
        """Takes a character off what it rides.

        Args:
            thing: The thing's id.
            who: The character's id. The default is `player`.
        """
        members: Record = {
            "thing": thing,
            "who": who,
        }
        return cast("Answer", self.request("getOff", members))

    def pick_up(
        self,
        thing: str,
        who: str | None = None,
    ) -> Answer:
        """Takes a thing of up to 40 kg, within 2 m, into a character's hands.

        Args:
            thing: The thing's id.
            who: The character's id. The default is `player`.
        """
        members: Record = {
            "thing": thing,
            "who": who,
        }
        return cast("Answer", self.request("pickUp", members))

    def put_down(
        self,
        point: Vector | None = None,
        yaw: float | None = None,
        who: str | None = None,
    ) -> Answer:
        """Sets down what a character carries.

        Args:
            point: Where the middle of its base goes, within 2 m.
            yaw: Its heading there, in degrees.
            who: The character's id. The default is `player`.
        """
        members: Record = {
            "point": point,
            "yaw": yaw,
            "who": who,
        }
        return cast("Answer", self.request("putDown", members))

    def throw(
        self,
        velocity: Vector,
        who: str | None = None,
    ) -> Answer:
        """Throws what a character carries.

        Args:
            velocity: The velocity at which it leaves, in m/s.
            who: The character's id. The default is `player`.
        """
        members: Record = {
            "velocity": velocity,
            "who": who,
        }
        return cast("Answer", self.request("throw", members))

    def give(
        self,
        item: str,
        who: str | None = None,
    ) -> Answer:
        """Adds an item to a character's inventory.

        Args:
            item: The item's name.
            who: The character's id. The default is `player`.
        """
        members: Record = {
            "item": item,
            "who": who,
        }
        return cast("Answer", self.request("give", members))

    def take(
        self,
        item: str,
        who: str | None = None,
    ) -> Answer:
        """Takes an item out of a character's inventory.

        Args:
            item: The item's name.
            who: The character's id. The default is `player`.
        """
        members: Record = {
            "item": item,
            "who": who,
        }
        return cast("Answer", self.request("take", members))

    def path(
        self,
        from_: Vector,
        to: Vector,
        who: str | None = None,
    ) -> PathAnswer:
        """Finds the shortest walk for a character's body.

        Args:
            from_: Its start.
            to: Its goal.
            who: The character's id. The default is `player`.

        Returns:
            points: The corners of the path, in order.
            complete: If false, the path ends as near to the goal as it can.
            shortBy: The metres from its end to the goal.
        """
        members: Record = {
            "from": from_,
            "to": to,
            "who": who,
        }
        return cast("PathAnswer", self.request("path", members))

    def distance(
        self,
        from_: Vector,
        to: Vector,
        who: str | None = None,
    ) -> DistanceAnswer:
        """Measures the shortest walk, which is the same both ways.

        Args:
            from_: Its start.
            to: Its goal.
            who: The character's id. The default is `player`.

        Returns:
            distance: Its length in metres, if there is one.
        """
        members: Record = {
            "from": from_,
            "to": to,
            "who": who,
        }
        return cast("DistanceAnswer", self.request("distance", members))

    def snap(
        self,
        point: Vector,
        who: str | None = None,
    ) -> SnapAnswer:
        """Finds the nearest floor that a character can reach.

        Args:
            point: The point to look round.
            who: The character's id. The default is `player`.

        Returns:
            point: The point on the floor, if there is one within 3 m.
        """
        members: Record = {
            "point": point,
            "who": who,
        }
        return cast("SnapAnswer", self.request("snap", members))

    def random_point(
        self,
        seed: int,
        who: str | None = None,
    ) -> RandomPointAnswer:
        """Picks a point that a character can reach, evenly by area.

        Args:
            seed: The same seed gives the same point.
            who: The character's id. The default is `player`.

        Returns:
            point: The point on the floor, if the character is on one.
        """
        members: Record = {
            "seed": seed,
            "who": who,
        }
        return cast("RandomPointAnswer", self.request("randomPoint", members))

    def map(
        self,
        file: File,
        cell: float | None = None,
        who: str | None = None,
    ) -> MapAnswer:
        """Draws the floor that a character can reach, from above.

        Args:
            file: The PNG to write. The floor is white, and rows run along +z.
            cell: The side of a pixel, in metres. The default is 0.05.
            who: The character's id. The default is `player`.

        Returns:
            origin: The outer corner of the first pixel.
            cell: The side of a pixel, in metres.
            size: The width and height, in pixels.
        """
        members: Record = {
            "file": file,
            "cell": cell,
            "who": who,
        }
        return cast("MapAnswer", self.request("map", members))

    def go_to(
        self,
        thing: str | None = None,
        point: Vector | None = None,
        who: str | None = None,
    ) -> GoToAnswer:
        """Starts a character walking to a goal, over the next steps.

        Args:
            thing: A thing to stand beside.
            point: The goal, if no `thing` is given.
            who: The character's id. The default is `player`.

        Returns:
            points: The corners of the path, in order.
            complete: If false, the path ends as near to the goal as it can.
            shortBy: The metres from its end to the goal.
        """
        members: Record = {
            "thing": thing,
            "point": point,
            "who": who,
        }
        return cast("GoToAnswer", self.request("goTo", members))

    def follow(
        self,
        thing: str | None = None,
        distance: float | None = None,
        who: str | None = None,
    ) -> Answer:
        """Has a character keep near a thing.

        Args:
            thing: The thing to follow. The default is `player`.
            distance: How near it goes, in metres. The default is 1.5.
            who: The character's id. The default is `player`.
        """
        members: Record = {
            "thing": thing,
            "distance": distance,
            "who": who,
        }
        return cast("Answer", self.request("follow", members))

    def wander(
        self,
        radius: float | None = None,
        who: str | None = None,
    ) -> Answer:
        """Has a character stroll about.

        Args:
            radius: How far from here it goes, in metres. The default is 5.
            who: The character's id. The default is `player`.
        """
        members: Record = {
            "radius": radius,
            "who": who,
        }
        return cast("Answer", self.request("wander", members))

    def stop(
        self,
        who: str | None = None,
    ) -> Answer:
        """Has a character stand still, whatever it was doing.

        Args:
            who: The character's id. The default is `player`.
        """
        members: Record = {
            "who": who,
        }
        return cast("Answer", self.request("stop", members))

    def time(
        self,
        hours: float | None = None,
        speed: float | None = None,
    ) -> TimeAnswer:
        """Reads or sets the time of day.

        Args:
            hours: The new time, from 0 to 24.
            speed: A multiple of the day cycle's speed. 0 stops it.

        Returns:
            hours: The time of day now.
            sun: The sun, if the world has an environment.
        """
        members: Record = {
            "hours": hours,
            "speed": speed,
        }
        return cast("TimeAnswer", self.request("time", members))

    def environment(
        self,
        id: str,
    ) -> Answer:
        """Switches a world that has no day cycle to one of its environments.

        Args:
            id: The environment's id.
        """
        members: Record = {
            "id": id,
        }
        return cast("Answer", self.request("environment", members))

    def zone_looks(
        self,
        thing: str | None = None,
        on: bool | None = None,
    ) -> Answer:
        """Sets whether zones change a camera's look.

        Args:
            thing: The camera. Without it, the player's is meant.
            on: With false, it keeps the world's own look. The default is True.
        """
        members: Record = {
            "thing": thing,
            "on": on,
        }
        return cast("Answer", self.request("zoneLooks", members))

    def zone_weight(
        self,
        thing: str,
        point: Vector | None = None,
    ) -> ZoneWeightAnswer:
        """Says how strongly a thing's zone applies at a point.

        Args:
            thing: The thing's id.
            point: The point, or else the player's feet.

        Returns:
            weight: It is 1 inside the zone, and fades to 0 outside.
        """
        members: Record = {
            "thing": thing,
            "point": point,
        }
        return cast("ZoneWeightAnswer", self.request("zoneWeight", members))

    def ground(
        self,
        thing: str,
        point: Vector,
    ) -> GroundAnswer:
        """Gives a terrain's height and region at a point.

        Args:
            thing: The terrain's id.
            point: The point. Its y is ignored.

        Returns:
            height: The y of the ground, within its edges.
            region: The id of the region there.
        """
        members: Record = {
            "thing": thing,
            "point": point,
        }
        return cast("GroundAnswer", self.request("ground", members))

    def sample(
        self,
        thing: str,
        column: int,
        row: int,
    ) -> SampleAnswer:
        """Reads one pixel of a terrain's height map.

        Args:
            thing: The terrain's id.
            column: The column of the height map, from 0.
            row: The row of the height map, from 0.

        Returns:
            sample: Its value, from 0 to 1.
        """
        members: Record = {
            "thing": thing,
            "column": column,
            "row": row,
        }
        return cast("SampleAnswer", self.request("sample", members))

    def deform(
        self,
        thing: str,
        column: int,
        row: int,
        samples: Sequence[Sequence[float]],
    ) -> Answer:
        """Overwrites a rectangle of a height map, from a first pixel.

        Args:
            thing: The terrain's id.
            column: The column of the height map, from 0.
            row: The row of the height map, from 0.
            samples: Rows of values from 0 to 1.
        """
        members: Record = {
            "thing": thing,
            "column": column,
            "row": row,
            "samples": samples,
        }
        return cast("Answer", self.request("deform", members))

    def paint(
        self,
        thing: str,
        region: str,
        point: Vector,
        radius: float,
        on: bool | None = None,
    ) -> Answer:
        """Adds a circle of a terrain's ground to a region.

        Args:
            thing: The terrain's id.
            region: The region's id.
            point: The circle's centre.
            radius: Its radius, in metres.
            on: With false, it is taken out of the region. The default is True.
        """
        members: Record = {
            "thing": thing,
            "region": region,
            "point": point,
            "radius": radius,
            "on": on,
        }
        return cast("Answer", self.request("paint", members))

    def spawn(
        self,
        asset: str | None = None,
        model: str | None = None,
        prefab: str | None = None,
        motion: Literal["static", "kinematic", "dynamic"] | None = None,
        position: Vector | None = None,
        rotation: Vector | None = None,
        mass: float | None = None,
        material: str | None = None,
        id: str | None = None,
        surface: str | None = None,
    ) -> SpawnAnswer:
        """Adds a thing, which is made from an `asset`, a `model` or a `prefab`.

        Args:
            asset: An authoring file. A script names it by `ctx.url`.
            model: A model's asset id, or its file as `ctx.url` gives it.
            prefab: The id of a prefab, or of a loose thing to copy.
            motion: How it moves, or else `dynamic`.
            position: Where its origin goes.
            rotation: Its rotation.
            mass: Its kilograms. By default it is as dense as water.
            material: Its physics material, or else `wood`.
            id: Its id. By default one is generated.
            surface: The id of a texture or material for a model.

        Returns:
            thing: The new thing.
        """
        members: Record = {
            "asset": asset,
            "model": model,
            "prefab": prefab,
            "motion": motion,
            "position": position,
            "rotation": rotation,
            "mass": mass,
            "material": material,
            "id": id,
            "surface": surface,
        }
        return cast("SpawnAnswer", self.request("spawn", members))

    def helper(
        self,
        thing: str,
        key: str,
        list: Literal["sockets", "sensors", "raycasts", "force_points", "explosion_points", "points", "controls", "surfaces", "penetration_points"] | None = None,
        on: bool | None = None,
        scale: float | None = None,
    ) -> HelperAnswer:
        """Says where a rig's helper is, and has it do its job.

        Args:
            thing: The thing's id.
            key: The helper's key.
            list: Its list, or else `sockets`.
            on: Whether a sensor is to be on. The default is True.
            scale: A factor on a force or an explosion. The default is 1.

        Returns:
            position: Where it is in the world.
            rotation: Its rotation.
            hit: What a ray meets.
            depth: How deep a penetration point is, in metres.
            inside: The thing that it is in.
            data: The JSON of a control or a surface.
        """
        members: Record = {
            "thing": thing,
            "key": key,
            "list": list,
            "on": on,
            "scale": scale,
        }
        return cast("HelperAnswer", self.request("helper", members))

    def input(
        self,
        action: str,
        down: bool,
        value: float | None = None,
    ) -> Answer:
        """Holds an action down or lets it go, as its key would.

        Args:
            action: The action's name.
            down: With false, it is let go.
            value: How far it is down, from 0 to 1, as a stick is.
        """
        members: Record = {
            "action": action,
            "down": down,
            "value": value,
        }
        return cast("Answer", self.request("input", members))

    def bind(
        self,
        action: str,
        keys: Sequence[str] | None = None,
        mouse: Sequence[str] | None = None,
        buttons: Sequence[str] | None = None,
    ) -> Answer:
        """Makes an action, or gives one other controls.

        Args:
            action: The action's name.
            keys: Keys, by their places on a US keyboard.
            mouse: Buttons of the mouse: `left`, `middle` or `right`.
            buttons: Buttons of a gamepad, and directions of its sticks.
        """
        members: Record = {
            "action": action,
            "keys": keys,
            "mouse": mouse,
            "buttons": buttons,
        }
        return cast("Answer", self.request("bind", members))

    def actions(
        self,
    ) -> ActionsAnswer:
        """Says what the player is holding down.

        Returns:
            actions: The value of each action that is above 0.
            turned: The degrees right and up that the mouse has moved in this step.
        """
        members: Record = {
        }
        return cast("ActionsAnswer", self.request("actions", members))

    def controls(
        self,
        built_in: bool | None = None,
        replace: Sequence[str] | None = None,
        free_pointer: bool | None = None,
    ) -> Answer:
        """Hands the built-in controls over to game code.

        Args:
            built_in: With false, all actions but `menu` only raise events.
            replace: The actions that only raise events. `look` is the mouse.
            free_pointer: Shows a pointer, with which things are clicked.
        """
        members: Record = {
            "builtIn": built_in,
            "replace": replace,
            "freePointer": free_pointer,
        }
        return cast("Answer", self.request("controls", members))

    def point(
        self,
        x: float,
        y: float,
    ) -> Answer:
        """Moves a free pointer, as the mouse would.

        Args:
            x: From 0 at the left of the picture to 1 at its right.
            y: From 0 at its top to 1 at its bottom.
        """
        members: Record = {
            "x": x,
            "y": y,
        }
        return cast("Answer", self.request("point", members))

    def aim(
        self,
    ) -> AimAnswer:
        """Says what is under the crosshair, or under a free pointer.

        Returns:
            hit: The first solid surface there, however far.
            thing: The thing within reach that `use` would act on.
            pointer: Where the pointer is, as `point` takes it.
        """
        members: Record = {
        }
        return cast("AimAnswer", self.request("aim", members))

    def hud(
        self,
    ) -> HudAnswer:
        """Lists what the HUD shows.

        Returns:
            hud: Each element by its id, as it was set.
            buttons: The ids of the buttons that can be pressed now.
            focus: The one that the action `accept` would press.
            menu: Whether the menu is open. The buttons are then its own.
        """
        members: Record = {
        }
        return cast("HudAnswer", self.request("hud", members))

    def hud_set(
        self,
        id: str,
        element: Record,
    ) -> Answer:
        """Shows an element of the HUD, or replaces one.

        Args:
            id: The element's id.
            element: What it shows, and where.
        """
        members: Record = {
            "id": id,
            "element": element,
        }
        return cast("Answer", self.request("hud.set", members))

    def hud_remove(
        self,
        id: str | None = None,
    ) -> Answer:
        """Takes an element off the HUD.

        Args:
            id: The element's id. Without it, all are removed.
        """
        members: Record = {
            "id": id,
        }
        return cast("Answer", self.request("hud.remove", members))

    def hud_press(
        self,
        id: str,
    ) -> Answer:
        """Presses a button of the HUD or the menu, as a click would.

        Args:
            id: The button's id.
        """
        members: Record = {
            "id": id,
        }
        return cast("Answer", self.request("hud.press", members))

    def sound(
        self,
        asset: str,
        thing: str | None = None,
        position: Vector | None = None,
        volume: float | None = None,
        loop: bool | None = None,
        pitch: float | None = None,
        fade: float | None = None,
    ) -> SoundAnswer:
        """Plays a sound. With no thing or position it is flat, as music is.

        Args:
            asset: A file of the package, as `ctx.url` gives it, or an asset's id.
            thing: The thing that it comes from and moves with.
            position: The point that it comes from.
            volume: From 0 to 1. The default is 1.
            loop: Whether it repeats until it is stopped. The default is False.
            pitch: A factor on its speed, from 0.1 to 10. The default is 1.
            fade: The seconds over which it fades in. The default is 0.

        Returns:
            sound: Its number, for `stopSound`.
        """
        members: Record = {
            "asset": asset,
            "thing": thing,
            "position": position,
            "volume": volume,
            "loop": loop,
            "pitch": pitch,
            "fade": fade,
        }
        return cast("SoundAnswer", self.request("sound", members))

    def stop_sound(
        self,
        sound: int | None = None,
        fade: float | None = None,
    ) -> Answer:
        """Stops a sound that `sound` has started.

        Args:
            sound: Its number. Without it, all are stopped.
            fade: The seconds over which it fades out. The default is 0.
        """
        members: Record = {
            "sound": sound,
            "fade": fade,
        }
        return cast("Answer", self.request("stopSound", members))

    def pause(
        self,
        on: bool | None = None,
    ) -> Answer:
        """Stops the world and its timers. Code still hears of input.

        Args:
            on: With false, the game goes on. The default is True.
        """
        members: Record = {
            "on": on,
        }
        return cast("Answer", self.request("pause", members))

    def quit(
        self,
    ) -> Answer:
        """Closes the window, and raises a `quit` event.
        """
        members: Record = {
        }
        return cast("Answer", self.request("quit", members))

    def save_game(
        self,
        slot: str,
    ) -> Answer:
        """Saves the game in the user's data folder. For a script, that happens after its call.

        Args:
            slot: The name to save it under.
        """
        members: Record = {
            "slot": slot,
        }
        return cast("Answer", self.request("saveGame", members))

    def load_game(
        self,
        slot: str | None = None,
    ) -> Answer:
        """Opens a saved game. For a script, that happens after its call.

        Args:
            slot: Its name. The default is the newest.
        """
        members: Record = {
            "slot": slot,
        }
        return cast("Answer", self.request("loadGame", members))

    def saved_games(
        self,
    ) -> SavedGamesAnswer:
        """Lists the saved games.

        Returns:
            slots: Their names, the newest first.
        """
        members: Record = {
        }
        return cast("SavedGamesAnswer", self.request("savedGames", members))

    def store(
        self,
        key: str,
        value: Any | None = None,
    ) -> Answer:
        """Keeps a value in the user's data folder, apart from any save.

        Args:
            key: The value's name.
            value: The value. Without it, the old one is removed.
        """
        members: Record = {
            "key": key,
            "value": value,
        }
        return cast("Answer", self.request("store", members))

    def stored(
        self,
        key: str,
    ) -> StoredAnswer:
        """Reads a value that `store` has kept.

        Args:
            key: The value's name.

        Returns:
            value: The value, or null.
        """
        members: Record = {
            "key": key,
        }
        return cast("StoredAnswer", self.request("stored", members))

    def keep_levels(
        self,
        on: bool | None = None,
    ) -> Answer:
        """Has each level stay as the player has left it.

        Args:
            on: With false, levels start afresh. The default is True.
        """
        members: Record = {
            "on": on,
        }
        return cast("Answer", self.request("keepLevels", members))

    def levels(
        self,
    ) -> LevelsAnswer:
        """Lists the game's levels.

        Returns:
            level: The id of the current level.
            levels: The ids of them all.
        """
        members: Record = {
        }
        return cast("LevelsAnswer", self.request("levels", members))

    def travel(
        self,
        level: str,
        spawn: str | None = None,
    ) -> Answer:
        """Takes the player to a level. For a script, that happens after its call has returned.

        Args:
            level: The level's id.
            spawn: The name of the spawn to start at.
        """
        members: Record = {
            "level": level,
            "spawn": spawn,
        }
        return cast("Answer", self.request("travel", members))

    def pkg_add(
        self,
        path: File | None = None,
        url: File | None = None,
    ) -> PkgAddAnswer:
        """Mounts a package, and registers its levels.

        Args:
            path: A folder or a `.ferret`.
            url: Its URL, instead of `path`.

        Returns:
            package: The package that was mounted.
        """
        members: Record = {
            "path": path,
            "url": url,
        }
        return cast("PkgAddAnswer", self.request("pkg.add", members))

    def pkg_remove(
        self,
        id: str,
    ) -> Answer:
        """Unmounts a package, and disposes of its code.

        Args:
            id: The package's id.
        """
        members: Record = {
            "id": id,
        }
        return cast("Answer", self.request("pkg.remove", members))

    def pkg_require(
        self,
        id: str,
    ) -> Answer:
        """Runs a package's code, after its dependencies'.

        Args:
            id: The package's id.
        """
        members: Record = {
            "id": id,
        }
        return cast("Answer", self.request("pkg.require", members))

    def pkg_list(
        self,
    ) -> PkgListAnswer:
        """Lists the mounted packages.

        Returns:
            packages: Those packages.
        """
        members: Record = {
        }
        return cast("PkgListAnswer", self.request("pkg.list", members))

    def pkg_loaded(
        self,
    ) -> PkgLoadedAnswer:
        """Lists the packages and scripts whose code runs.

        Returns:
            loaded: Their ids, in the order of their starting.
        """
        members: Record = {
        }
        return cast("PkgLoadedAnswer", self.request("pkg.loaded", members))

    def pkg_text(
        self,
        url: str,
    ) -> PkgTextAnswer:
        """Reads a file of a mounted package.

        Args:
            url: Its `ferret:` address, as `ctx.url` gives it.

        Returns:
            text: What the file holds.
        """
        members: Record = {
            "url": url,
        }
        return cast("PkgTextAnswer", self.request("pkg.text", members))

    def command(
        self,
        name: str,
        args: Any | None = None,
    ) -> CommandAnswer:
        """Runs a command that a script has added with `addCommand`.

        Args:
            name: The command's name.
            args: The value to pass to it.

        Returns:
            result: What it returned.
        """
        members: Record = {
            "name": name,
            "args": args,
        }
        return cast("CommandAnswer", self.request("command", members))

    def emit(
        self,
        name: str,
        data: Any | None = None,
    ) -> Answer:
        """Raises a `custom` event, for the host and for scripts.

        Args:
            name: A name for the event.
            data: A value to send with it.
        """
        members: Record = {
            "name": name,
            "data": data,
        }
        return cast("Answer", self.request("emit", members))

    def say(
        self,
        text: str,
    ) -> Answer:
        """Shows a line in the window, and raises a `say` event.

        Args:
            text: The text.
        """
        members: Record = {
            "text": text,
        }
        return cast("Answer", self.request("say", members))

    def log(
        self,
        text: str,
    ) -> Answer:
        """Raises a `log` event.

        Args:
            text: The text.
        """
        members: Record = {
            "text": text,
        }
        return cast("Answer", self.request("log", members))

"""The action spaces, and what each action means."""

from typing import Any, NamedTuple

import numpy as np
from gymnasium import spaces

from diorama.settings import Settings

#: A continuous action that asks for less than this share of each motion is a stop.
STILL = 0.1


class Command(NamedTuple):
    """What an action asks for. Turns are in degrees, to the left and upwards."""

    forward: float = 0
    turn: float = 0
    tilt: float = 0
    #: True to pick a thing up, and False to put it down.
    grip: bool | None = None
    stop: bool = False


class Actions:
    """Habitat's discrete actions, or its velocity control."""

    def __init__(self, settings: Settings, grips: bool) -> None:
        self._settings = settings
        self._grips = grips
        self._commands = {
            "stop": Command(stop=True),
            "forward": Command(forward=settings.forward),
            "left": Command(turn=settings.turn),
            "right": Command(turn=-settings.turn),
        }
        if grips:
            self._commands |= {"pick_up": Command(grip=True), "put_down": Command(grip=False)}
        if tilt := settings.tilt:
            self._commands |= {"look_up": Command(tilt=tilt), "look_down": Command(tilt=-tilt)}
        #: The name of each discrete action.
        self.names = list(self._commands)
        axes = 2 + grips + bool(settings.tilt)
        self.space: spaces.Space[Any] = (
            spaces.Box(-1, 1, (axes,), np.float32)
            if settings.continuous
            else spaces.Discrete(len(self.names))
        )

    def command(self, action: Any) -> Command:
        """Returns what an action asks for. A continuous one is clipped to its space."""
        settings = self._settings
        given = np.asarray(action)
        if not settings.continuous:
            if given.size != 1 or given.item() not in range(len(self.names)):
                raise ValueError(f"an action is from 0 to {len(self.names) - 1}, not {action!r}")
            return self._commands[self.names[int(given.item())]]
        if given.shape != self.space.shape or not np.isfinite(given).all():
            raise ValueError(f"an action is an array of shape {self.space.shape}, not {action!r}")
        axes = given.clip(-1, 1).tolist()
        pace = (axes[0] + 1) / 2
        if pace < STILL and all(abs(axis) < STILL for axis in axes[1:]):
            return self._commands["stop"]
        grip = axes[2] > 0 if self._grips and abs(axes[2]) >= STILL else None
        tilt = axes[-1] * (settings.tilt or 0)
        return Command(pace * settings.forward, axes[1] * settings.turn, tilt, grip)

    def action(self, name: str) -> Any:
        """Returns the action that does what the discrete one of this name does."""
        if not self._settings.continuous:
            return self.names.index(name)
        command = self._commands[name]
        axes = [1 if command.forward else -1, np.sign(command.turn)]
        axes += [{True: 1, False: -1, None: 0}[command.grip]] * self._grips
        axes += [np.sign(command.tilt)] * bool(self._settings.tilt)
        return np.array(axes, np.float32)

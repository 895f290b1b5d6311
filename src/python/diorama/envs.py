"""The Gymnasium environments."""

import operator
from collections.abc import Iterable, Sequence
from typing import Any

import gymnasium
import numpy as np
from gymnasium.utils import seeding
from gymnasium.vector.utils import batch_space

from diorama import video
from diorama.agents import TASKS, Agents, Worlds
from diorama.episodes import Episode
from diorama.scenes import Scene
from diorama.values import Array, File, Observation
from diorama.worlds import World

MAX_EPISODE_STEPS = 500
METADATA: dict[str, Any] = {"render_modes": ["rgb_array"], "render_fps": 10}


def _checked_mode(mode: str | None) -> str | None:
    if mode not in (None, "rgb_array"):
        raise ValueError(f"render_mode needs to be 'rgb_array' or None, not {mode!r}")
    return mode


class Env(gymnasium.Env[Observation, Any]):
    """One agent with one task. `gymnasium.make("diorama/PointNav-v0", world=...)` makes it.

    Args:
        task: `PointNav`, `ObjectNav`, `ImageNav` or `PickPlace`.
        world: A world's path or URL, or a `Scene`.
        episodes: Episodes to play in order, or a file of them. Without any, each is drawn at random.
        goal_names: What the numbers in a goal stand for. The default is all that the world has.
        render_mode: With `rgb_array`, `render` returns the view beside a map.
        settings: The sensors, the agent's size, its actions and its rewards. See `Settings`.
    """

    metadata = METADATA

    def __init__(
        self,
        task: str,
        world: File | Scene,
        *,
        episodes: File | Iterable[Episode] | None = None,
        goal_names: Sequence[str] | None = None,
        render_mode: str | None = None,
        **settings: Any,
    ) -> None:
        self.render_mode = _checked_mode(render_mode)
        self.agents = Agents(task, world, 1, episodes, goal_names, settings)
        self.observation_space = self.agents.observation_space
        self.action_space = self.agents.actions.space
        #: The world that the agent is in, which takes any request.
        self.world: World = self.agents.worlds[0]
        self.goal_names = self.agents.goal_names
        self.action_names = self.agents.actions.names

    @property
    def episode(self) -> Episode:
        """The episode that is being played."""
        return self.agents[0].episode

    @property
    def instruction(self) -> str:
        """Its goal in words, such as "Bring the cake to the table."."""
        return self.agents.tasks[0].instruction(self.episode)

    def sample_episodes(self, count: int, seed: int = 0) -> list[Episode]:
        """Returns the episodes that `reset` draws with `seed`, `seed + 1` and so on."""
        task = self.agents.tasks[0]
        return [task.sample(seeding.np_random(int(seed) + number)[0]) for number in range(count)]

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Starts the next episode, or the `Episode` that is given as `options["episode"]`."""
        seed = None if seed is None else operator.index(seed)
        super().reset(seed=seed)
        if seed is not None:
            self.agents.rewind(0, seed)
        self.agents.begin(0, self.np_random, (options or {}).get("episode"))
        observation, _, _, _, info = self._step(None)
        return observation, info

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """Takes one action. The episode terminates when that is a stop."""
        return self._step(self.agents.actions.command(action))

    def _step(self, command: Any) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        outcome = self.agents.step([command], self.agents.new_observation())
        observation = {name: rows[0] for name, rows in outcome.observation.items()}
        info = {name: rows.item() for name, rows in outcome.info.items()}
        return observation, outcome.rewards.item(), outcome.stopped.item(), False, info

    def render(self) -> Any:
        """Returns the agent's view beside a map of its path, if `render_mode` is `rgb_array`."""
        return video.frame(self.agents[0], self.agents.view) if self.render_mode else None


class VectorEnv(gymnasium.vector.VectorEnv[Observation, Any, Array]):
    """Many agents, who are stepped and drawn on all cores at once. `gymnasium.make_vec` makes it.

    The step after an episode's last one ignores its action, and starts the next episode.

    Args:
        task: As for `Env`, as are the arguments that are not listed.
        world: One world, or a list of them. The environments are dealt to them in turn.
        num_envs: How many agents there are.
        max_episode_steps: The steps after which an episode is truncated.
        copy: If False, each step overwrites the arrays that the last one returned.
    """

    metadata = METADATA | {"autoreset_mode": gymnasium.vector.AutoresetMode.NEXT_STEP}

    def __init__(
        self,
        task: str,
        world: Worlds,
        num_envs: int = 1,
        *,
        episodes: File | Iterable[Episode] | None = None,
        goal_names: Sequence[str] | None = None,
        render_mode: str | None = None,
        max_episode_steps: int | None = MAX_EPISODE_STEPS,
        copy: bool = True,
        **settings: Any,
    ) -> None:
        self.render_mode = _checked_mode(render_mode)
        self.num_envs = num_envs
        self.agents = Agents(task, world, num_envs, episodes, goal_names, settings)
        self.single_observation_space = self.agents.observation_space
        self.single_action_space = self.agents.actions.space
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)
        self.goal_names = self.agents.goal_names
        self.action_names = self.agents.actions.names
        self._max_steps = (
            max_episode_steps if max_episode_steps and max_episode_steps > 0 else np.inf
        )
        self._kept = None if copy else self.agents.new_observation()
        self._randoms = [seeding.np_random()[0] for _ in range(num_envs)]
        self._steps = np.zeros(num_envs, int)
        self._ended = np.zeros(num_envs, bool)

    @property
    def episodes(self) -> list[Episode]:
        """The episode that each agent is playing."""
        return [self.agents[index].episode for index in range(self.num_envs)]

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[Observation, dict[str, Any]]:
        """Starts an episode in each environment, or in those of `options["reset_mask"]`.

        With one `seed`, environment i plays what a single environment does with `seed + i`.
        """
        if unknown := set(options or {}) - {"reset_mask"}:
            raise ValueError(f"the one option of a vector's reset is reset_mask, not {unknown}")
        if isinstance(seed, int | np.integer):
            super().reset(seed=int(seed))
            seed = range(seed, seed + self.num_envs)
        seeds = [None] * self.num_envs if seed is None else list(seed)
        mask = np.asarray((options or {}).get("reset_mask", [True] * self.num_envs))
        if len(seeds) != self.num_envs or mask.shape != (self.num_envs,):
            raise ValueError(f"seed and reset_mask need one value for each of {self.num_envs}")
        for index in np.flatnonzero(mask).tolist():
            if (own := seeds[index]) is not None:
                self._randoms[index] = seeding.np_random(int(own))[0]
                self.agents.rewind(index, int(own))
            self._begin(index)
        observation, _, _, info = self._step([None] * self.num_envs)
        return observation, info

    def step(self, actions: Any) -> tuple[Observation, Array, Array, Array, dict[str, Any]]:
        """Takes one action in each environment."""
        if len(actions) != self.num_envs:
            raise ValueError(f"{self.num_envs} actions are needed, not {len(actions)}")
        commands = [
            None if ended else self.agents.actions.command(action)
            for action, ended in zip(actions, self._ended, strict=True)
        ]
        self._steps += 1
        for index in np.flatnonzero(self._ended).tolist():
            self._begin(index)
        observation, rewards, stopped, info = self._step(commands)
        truncated = self._steps >= self._max_steps
        self._ended = stopped | truncated
        return observation, rewards, stopped, truncated, info

    def render(self) -> Any:
        """Returns each environment's frame, if `render_mode` is `rgb_array`."""
        if not self.render_mode:
            return None
        agents = self.agents
        return tuple(video.frame(agents[index], agents.view) for index in range(self.num_envs))

    def _begin(self, index: int) -> None:
        self.agents.begin(index, self._randoms[index], None)
        self._steps[index], self._ended[index] = 0, False

    def _step(self, commands: Sequence[Any]) -> tuple[Observation, Array, Array, dict[str, Any]]:
        outcome = self.agents.step(commands, self._kept or self.agents.new_observation())
        present = {f"_{name}": np.ones(self.num_envs, bool) for name in outcome.info}
        return outcome.observation, outcome.rewards, outcome.stopped, outcome.info | present


for _task in TASKS:
    gymnasium.register(
        f"diorama/{_task}-v0",
        entry_point="diorama.envs:Env",
        vector_entry_point="diorama.envs:VectorEnv",
        max_episode_steps=MAX_EPISODE_STEPS,
        kwargs={"task": _task},
    )

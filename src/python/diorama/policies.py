"""Policies to compare an agent with, or to learn from."""

from typing import Any

import numpy as np

from diorama._native import Error
from diorama.agent import Agent, turn_to
from diorama.envs import VectorEnv
from diorama.pick_place import PickPlace
from diorama.planning import Planner, turns_for
from diorama.values import Observation


class RandomPolicy:
    """Takes every action with the same chance."""

    def __init__(self, env: Any = None, seed: int | None = None) -> None:
        if env is not None:
            self.reset(env, seed)

    def reset(self, env: Any, seed: int | None = None) -> None:
        """Is called by `rollout` at the start of each episode."""
        self._space = env.action_space
        # With the episode's own seed, the actions would repeat the draws that made the episode.
        self._space.seed(
            None if seed is None else int(np.random.default_rng([seed, 1]).integers(2**63))
        )

    def __call__(self, observation: Observation) -> Any:
        return self._space.sample()


class ShortestPathFollower:
    """Solves an episode by the shortest walk. It looks at the world itself, and needs no sensor.

    Args:
        env: An environment of Diorama's, single or vector. `rollout` gives it one itself.
    """

    def __init__(self, env: Any = None) -> None:
        self._env: Any = None
        if env is not None:
            self.reset(env)

    def reset(self, env: Any, seed: int | None = None) -> None:
        """Attaches the follower to an environment."""
        if self._env is not env.unwrapped:
            self._env = env.unwrapped
            self._agents = self._env.agents
            self._planners = [Planner(self._agents, index) for index in range(len(self._agents))]

    def __call__(self, observation: Observation | None = None) -> Any:
        """Returns the next action, or an array of them for a vector environment."""
        if self._env is None:
            raise Error("the follower has no environment: give it one")
        actions = [self._agents.actions.action(self._next(i)) for i in range(len(self._agents))]
        return np.array(actions) if isinstance(self._env, VectorEnv) else actions[0]

    def __reduce__(self) -> tuple[Any, ...]:
        # In another process it gets another environment.
        return ShortestPathFollower, ()

    def _next(self, index: int) -> str:
        agent, task = self._agents[index], self._agents.tasks[index]
        if task.is_done(agent):
            return "stop"
        # A plan holds only while its actions are taken, which a learner may not do.
        step, facing, plan = agent.notes.get("plan", (None, 0, []))
        if step == len(agent.trail):
            return str(plan[0])
        turned = {"left": 1, "right": -1}.get(plan[0] if plan else "", 0) * task.settings.turn
        kept = (
            step == len(agent.trail) - 1
            and abs((agent.facing - facing - turned + 1) % 360 - 1) < 0.01
        )
        plan = plan[1:] if kept else []
        if not plan and isinstance(task, PickPlace):
            plan = self._handle(task, agent)
        plan = plan or self._planners[index].walk(agent)
        agent.notes["plan"] = (len(agent.trail), agent.facing, plan)
        return str(plan[0])

    @staticmethod
    def _handle(task: PickPlace, agent: Agent) -> list[str]:
        """Returns the actions that pick the thing up or put it down, if the agent is there."""
        holding = agent.notes["holding"]
        if holding not in (None, agent.episode.thing):
            return ["put_down"]
        if agent.distance - agent.goal_rows[agent.goal, 3] > task.settings.success_distance:
            return []
        aside = turn_to(agent.facing, agent.notes["target"] - agent.position)
        # From where it has failed once, it goes a stride nearer.
        tried, now = agent.notes.setdefault("tried", set()), (agent.walked // 0.05, holding)
        failed = now in tried
        tried.add(now)
        last = "put_down" if holding else "pick_up"
        return [*turns_for(aside, task.settings.turn), *["forward"] * failed, last]

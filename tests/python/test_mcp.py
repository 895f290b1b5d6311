import asyncio
import base64
import io
import os
import sys

from mcp import ClientSession, StdioServerParameters
from mcp.client.stdio import stdio_client
from PIL import Image


async def visit(address):
    server = StdioServerParameters(
        command=sys.executable, args=["-m", "diorama.mcp", address], env=dict(os.environ)
    )
    async with stdio_client(server) as streams, ClientSession(*streams) as session:
        await session.initialize()
        tools = (await session.list_tools()).tools
        calls = {
            "list": ("list_things", {}),
            "too far": ("use", {"thing": "the chest"}),
            "unknown": ("go_to", {"thing": "the unicorn"}),
            "to chest": ("go_to", {"thing": "the chest"}),
            "open": ("use", {"thing": "chest"}),
            "to ball": ("go_to", {"thing": "ball"}),
            "look": ("look", {"at": "ball"}),
            "pick": ("pick_up", {"thing": "ball"}),
            "to table": ("go_to", {"thing": "table"}),
            "put": ("put_down", {"on": "table"}),
            "list again": ("list_things", {}),
        }
        return tools, {name: await session.call_tool(*call) for name, call in calls.items()}


def test_a_client_of_the_official_library_fetches_the_ball(attic):
    tools, results = asyncio.run(visit(attic.address))
    assert [tool.name for tool in tools if tool.description] == [
        *("look", "list_things", "go_to", "use", "pick_up", "put_down")
    ]
    said = {name: result.content[-1].text for name, result in results.items()}
    assert [name for name in results if results[name].isError] == ["too far", "unknown"], said
    assert "go to it first" in said["too far"] and "list_things" in said["unknown"]
    assert "joint chest" in said["open"]
    assert "holding ball" in said["to table"] and "holding" not in said["put"]
    picture = Image.open(io.BytesIO(base64.b64decode(results["look"].content[0].data)))
    assert picture.size == (640, 480) and "ball" in said["look"]
    ball = next(line for line in said["list again"].splitlines() if line.startswith("ball:"))
    assert float(ball.split("[")[1].split(",")[1]) > 0.5

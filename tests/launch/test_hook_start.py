"""The commands of hooks.json, run as the host runs them."""

import json
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.launch.machine import PYTHON, answer, write_script
from tests.launch.test_manifests import HOOKS

PAYLOAD = {"hook_event_name": "UserPromptSubmit", "prompt": "继续 🙂"}
SHELLS = {"sh": ["-c"], "bash": ["-c"], "pwsh": ["-NoProfile", "-NonInteractive", "-Command"]}


def run(machine, command, **env):
    env |= {"CLAUDE_PLUGIN_ROOT": str(machine.plugin), "CLAUDE_PLUGIN_DATA": str(machine.data)}
    env |= {"POWERSHELL_TELEMETRY_OPTOUT": "1", "POWERSHELL_UPDATECHECK": "Off"}
    return machine.run(command, json.dumps(PAYLOAD, ensure_ascii=False), **env)


def exec_form(machine):
    words = [HOOKS["PreToolUse"]["command"], *HOOKS["PreToolUse"]["args"]]
    for name, folder in {"ROOT": machine.plugin, "DATA": machine.data}.items():
        words = [word.replace(f"${{CLAUDE_PLUGIN_{name}}}", str(folder)) for word in words]
    return run(machine, words)


def started(done):
    return json.loads(answer(done)["systemMessage"])


@pytest.fixture(params=SHELLS)
def shell_form(request, machine):
    if not (shell := shutil.which(request.param)):
        pytest.skip(f"{request.param} is not installed")
    return lambda **env: run(
        machine, [shell, *SHELLS[request.param], HOOKS["UserPromptSubmit"]["command"]], **env
    )


def test_the_first_prompt_sets_up_and_both_forms_start_the_hook_alike(machine, shell_form):
    write_script(machine.bin / "python3", f'exec "{PYTHON}" "$@"')
    first = started(shell_form())
    assert (first["payload"], first["argv"]) == (PAYLOAD, [])
    (machine.bin / "python3").unlink()  # Once set up, nothing is searched for.
    assert started(shell_form()) == started(exec_form(machine)) == first
    assert machine.uv_runs == 0


def test_a_python_that_does_not_run_is_passed_over(machine, shell_form):
    write_script(
        machine.bin / "python3",
        "echo 'Python was not found; install it from the Store'; read -r x; exit 49",
    )
    write_script(machine.bin / "python", "exit 2")
    (machine.bin / "py").symlink_to(PYTHON)
    assert started(shell_form(VOC_PYTHON=str(machine.home / "missing")))["payload"] == PAYLOAD


def test_voc_python_is_tried_first(machine, shell_form):
    chosen = write_script(
        machine.home / "我的 python", f'echo >"$HOME/chosen"; exec "{PYTHON}" "$@"'
    )
    assert started(shell_form(VOC_PYTHON=str(chosen)))["payload"] == PAYLOAD
    assert (machine.home / "chosen").exists()


@pytest.mark.parametrize("damage", ["vanished", "does not start"])
def test_a_broken_python_is_repaired(machine, shell_form, damage):
    shell_form()
    python = machine.data / "python/bin/python"
    if damage == "vanished":
        python.unlink()
        python.symlink_to(machine.home / "uninstalled")
    else:
        write_script(python, "echo 'No Python at C:/Python311' >&2; exit 103")
    assert started(shell_form())["payload"] == PAYLOAD
    assert started(exec_form(machine))["payload"] == PAYLOAD


def test_with_no_python_the_user_is_told_and_a_later_install_is_found(machine, shell_form):
    (machine.bin / "python3").unlink()
    chinese, english = answer(shell_form())["systemMessage"].splitlines()
    assert "安装" in chinese
    assert "Install" in english
    assert all("claude plugin disable voc@voc-hooks" in line for line in (chinese, english))

    write_script(machine.home / ".local/bin/python3.13", f'exec "{PYTHON}" "$@"')
    assert started(shell_form())["payload"] == PAYLOAD


@pytest.mark.parametrize("missing", ["voc_hooks", "hooks"])
def test_a_missing_part_blocks_nothing(machine, shell_form, missing):
    shell_form()
    shutil.rmtree(machine.plugin / missing)
    assert shell_form().returncode == 1
    assert exec_form(machine).returncode != 2


def test_a_data_folder_that_cannot_be_made_is_explained(machine, shell_form):
    machine.data.write_bytes(b"")
    done = shell_form()
    assert done.returncode == 1
    assert "无法在" in done.stderr
    assert "could not set itself up" in done.stderr


def test_bytecode_is_cached_in_the_data_folder(machine, shell_form):
    shell_form()
    assert list(machine.data.glob("bytecode/**/voc_hooks/hooks/main.*.pyc"))
    assert not list(machine.plugin.glob("voc_hooks/hooks/__pycache__"))


def test_sessions_that_start_together_all_get_their_hook(machine):
    with ThreadPoolExecutor(6) as pool:
        runs = pool.map(
            lambda _: run(machine, ["/bin/sh", "-c", HOOKS["SessionStart"]["command"]]), range(6)
        )
        assert all(started(done)["payload"] == PAYLOAD for done in runs)

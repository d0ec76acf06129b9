"""What `claude-voc doctor` says. A problem's `_fix` is its advice, and `_fixed` its repair."""

TEXT = {
    "title_python": "Python: ",
    "title_libraries": "Libraries: ",
    "title_host": "Claude Code: ",
    "title_plugin": "Plugin: ",
    "title_hooks": "Hooks: ",
    "title_server": "MCP server: ",
    "title_settings": "Settings: ",
    "title_limit": "Limit: ",
    "title_task": "Task: ",
    "healthy": "All is well.",
    "usable": "No faults. Warnings: {warnings}.",
    "faults_found": (
        "Faults: {faults}. Warnings: {warnings}. Start with the first fault, since others may "
        "follow from it."
    ),
    "skipped": "Not checked, because of another fault.",
    "check_failed": "The check could not finish: {reason}",
    "check_failed_fix": (
        "Fix the other faults and run this again. If it stays, report it with this output."
    ),
    "repair_failed": "The repair failed: {reason}",
    "repair_failed_fix": "Deal with that cause, then run: claude-voc doctor --fix",
    "python": "{version}, at {python}",
    "voc_python_broken": "VOC_PYTHON names {python}, which does not start or is older than 3.11.",
    "voc_python_broken_fix": (
        "Unset VOC_PYTHON, or set it to the full path of a Python 3.11 or newer."
    ),
    "python_broken": "The plugin's own Python, {python}, no longer starts.",
    "python_broken_fix": (
        "The next prompt in Claude Code makes it again. To do that now, run: claude-voc doctor "
        "--fix"
    ),
    "python_broken_fixed": "Made the plugin's Python again.",
    "data_unwritable": "The data folder {folder} cannot be written.",
    "data_unwritable_fix": "Make it a folder that you can write to, or set VOC_DATA to one.",
    "libraries": "All load, from {place}",
    "no_libraries": (
        "Not installed. The hooks work without them; the commands and the MCP tools do not."
    ),
    "no_libraries_fix": (
        "To install them, run: claude-voc doctor --fix\nFor a mirror, set PIP_INDEX_URL first; for "
        "a proxy, HTTPS_PROXY. With no network, set VOC_PYTHON to a Python that has the libraries "
        "in {requirements}."
    ),
    "no_libraries_fixed": "Installed them.",
    "libraries_lacking": "The Python that VOC_PYTHON names cannot load: {names}",
    "libraries_lacking_fix": (
        'Unset VOC_PYTHON, or run: "{python}" -m pip install --only-binary :all: -r '
        '"{requirements}"'
    ),
    "libraries_damaged": "These no longer load: {names}",
    "libraries_damaged_fix": (
        "To delete {folder} and install them again, run: claude-voc doctor --fix"
    ),
    "libraries_damaged_fixed": "Installed them again.",
    "host": "{version}, at {path}",
    "no_host": "The claude command was not found.",
    "no_host_fix": (
        "Install Claude Code, and check that `claude --version` works in a new terminal."
    ),
    "host_broken": "{path} did not give its version: {reason}",
    "host_broken_fix": "Install Claude Code again.",
    "host_old": "{version} is too old: the plugin needs {oldest} or newer.",
    "host_old_fix": "Run: claude update",
    "host_cannot_clear": (
        "{version} works, but when a session fills up, auto mode waits for you to type /clear and "
        "“continue”."
    ),
    "host_cannot_clear_fix": "From {first} it goes on by itself. Run: claude update",
    "plugin": "{version} is installed and enabled, in {folder}",
    "no_plugin": "It is not installed in Claude Code, or its folder is gone.",
    "no_plugin_fix": "Run: claude-voc install",
    "plugin_damaged": "{folder} lacks: {names}",
    "plugin_damaged_fix": (
        "Restore the plugin's files. From pip: run claude-voc install. From a clone: run git "
        "restore . in it. From a marketplace: uninstall and install the plugin, which drops its "
        "learned limits and keeps every task."
    ),
    "plugin_disabled": "It is installed, but not enabled for this project.",
    "plugin_disabled_fix": "In this project, run: claude plugin enable voc@voc-hooks",
    "plugin_differs": "The plugin is {plugin}, and this command is {command}.",
    "plugin_differs_fix": (
        "Update the older one. From pip: upgrade voc-hooks, then run claude-voc install. From a "
        "marketplace: run claude plugin marketplace update voc-hooks, then claude plugin update "
        "voc@voc-hooks"
    ),
    "hooks": "All {count} ran in a scratch project, and a read that does not fit was refused.",
    "hook_failed": "{event} failed: {reason}",
    "hook_failed_fix": (
        "Check that Python 3.11 or newer is on the PATH. Restore the plugin's files. From pip: run "
        "claude-voc install. From a clone: run git restore . in it. From a marketplace: uninstall "
        "and install the plugin, which drops its learned limits and keeps every task."
    ),
    "guard_open": "They ran, but let through a read that does not fit.",
    "guard_open_fix": (
        "Restore the plugin's files. From pip: run claude-voc install. From a clone: run git "
        "restore . in it. From a marketplace: uninstall and install the plugin, which drops its "
        "learned limits and keeps every task."
    ),
    "hooks_off": "{name} is set in {path}, so Claude Code runs none of them.",
    "hooks_off_fix": (
        "Remove {name} from that file, and restart Claude Code. Managed settings are your "
        "administrator's to change."
    ),
    "hooks_fired": "Claude Code last ran them at {at}.",
    "no_session": (
        "No session has run since the install. After one, this also checks that Claude Code runs "
        "them."
    ),
    "hooks_silent": "None has fired in this session.",
    "hooks_silent_fix": (
        "Type /reload-plugins and send a prompt, or restart Claude Code. /hooks should then list "
        "voc."
    ),
    "hooks_missed": "None fired in the latest session, at {at}.",
    "hooks_missed_fix": (
        "Restart Claude Code without --bare, trust the folder if it asks, and send a prompt. Then "
        "run this again."
    ),
    "meters_damaged": "{path} is damaged ({reason}).",
    "meters_damaged_fix": "Delete it. Tasks are not in it; only the learned limits are lost.",
    "crashes": "An error was logged at {at}: {reason}",
    "crashes_fix": (
        "The details are in {path}. If it comes again, report it with that file; delete the file "
        "to clear this."
    ),
    "server": "It starts, and offers {count:# tool|# tools}.",
    "server_failed": "It did not answer: {reason}",
    "server_failed_fix": (
        "The claude-voc commands do the same work meanwhile. Restore the plugin's files. From pip: "
        "run claude-voc install. From a clone: run git restore . in it. From a marketplace: "
        "uninstall and install the plugin, which drops its learned limits and keeps every task."
    ),
    "server_skipped": (
        "It once failed to start, so Claude Code will skip it for another {minutes} min."
    ),
    "server_skipped_fix": "To take it off the list in {path}, run: claude-voc doctor --fix",
    "server_skipped_fixed": "Took it off Claude Code's skip list. The next session has the tools.",
    "server_off": "It is turned off for this project, so Claude has only the commands.",
    "server_off_fix": "In Claude Code, type /mcp and enable {name}.",
    "settings": "All are valid.",
    "bad_setting": "This is not valid, and is ignored: {fault}",
    "bad_setting_fix": (
        "Correct it or remove it. A size is written as 128000 or 128k, a mode is enforce, warn or "
        "off, and a language zh or en."
    ),
    "bad_host_settings": "{path} cannot be read: {reason}",
    "bad_host_settings_fix": "Correct the file. Until then, Claude Code ignores all of it.",
    "mode_off": "The mode is off, so the hooks do nothing.",
    "mode_off_fix": (
        "To be guarded, remove VOC_MODE, and `mode` from .claude/voc-context.json and the plugin's "
        "options."
    ),
    "mode_warn": "The mode is warn, so nothing is refused.",
    "mode_warn_fix": (
        "To be guarded, remove VOC_MODE, and `mode` from .claude/voc-context.json and the plugin's "
        "options."
    ),
    "limit": "{limit:,} tokens ({source}), which gives a budget of {budget:,}.",
    "limit_unsure": "{limit:,} tokens ({source}). What {gateway} really accepts is not known.",
    "limit_unsure_fix": (
        "Set VOC_CONTEXT_LIMIT to the most input tokens that your provider accepts. Otherwise it "
        "is learned from the first overflow."
    ),
    "limit_too_high": (
        "It is set to {limit:,} tokens, but the gateway has said that it accepts {stated:,}."
    ),
    "limit_too_high_fix": (
        "Lower VOC_CONTEXT_LIMIT, or whichever setting gives it, to {stated}. If the gateway has "
        "changed, run: claude-voc budget --forget"
    ),
    "no_room": (
        "{limit:,} tokens ({source}) give a budget of {budget:,}, and a session holds {fixed:,} "
        "before any work."
    ),
    "no_room_fix": (
        "Turn off the MCP servers and plugins that you do not need, or use a larger model. If the "
        "limit is wrong, set VOC_CONTEXT_LIMIT."
    ),
    "window": (
        "Claude Code believes in a window of {believed:,} tokens, so it will not compact before "
        "the real limit of {limit:,}."
    ),
    "window_fix": (
        "To write {variables} to the env of {path}, run: claude-voc doctor --fix\nThat holds for "
        "all your projects and models, so remove it when you change provider."
    ),
    "window_fixed": "Wrote {variables} to {path}. Restart Claude Code for it to take effect.",
    "task": "“{name}” has {done} of {total:# unit|# units} completed, and its files are sound.",
    "no_task": "There is none in {folder}.",
    "unreadable": "{path} cannot be opened ({reason}).",
    "unreadable_fix": (
        "Close whatever holds it, and check its permissions and the disk's free space."
    ),
    "newer_format": "{path} was written by a newer voc.",
    "newer_format_fix": (
        "Update the plugin, and leave the file as it is: claude plugin update voc@voc-hooks, or "
        "upgrade voc-hooks with pip and run claude-voc install"
    ),
    "task_damaged": "{path} is damaged ({reason}).",
    "task_damaged_fix": (
        "Move it out of that folder. The next command rebuilds the task, with its summaries, from "
        "the public files."
    ),
    "material_damaged": "{path} is damaged ({reason}).",
    "material_damaged_fix": (
        "Delete it. The next command reads the material again, and the summaries are kept."
    ),
    "task_unopened": "Its database is gone, and it cannot be rebuilt. {cause}",
    "task_unopened_fix": (
        "Restore that file from git or a backup. The summaries in "
        "outputs/voc-context/unit-summaries are not affected."
    ),
    "no_material": "Its folder, {path}, is gone.",
    "no_material_fix": (
        "Put the folder back under that name, or set the task aside with: claude-voc context close"
    ),
    "task_unwritable": "{folder} cannot be written, so no progress can be saved.",
    "task_unwritable_fix": (
        "Give yourself write permission, or copy the project to a folder of your own."
    ),
    "files_lost": "Missing or damaged: {names}",
    "files_lost_fix": "To write them again from the task's database, run: claude-voc doctor --fix",
    "files_lost_fixed": "Wrote again: {names}",
    "broken_edit": "{cause}",
    "broken_edit_fix": (
        "Work waits until that line is corrected. Deleting the file undoes the edit, and loses no "
        "summary."
    ),
    "edit_unchecked": "{path} was edited by hand, and cannot be checked without the libraries.",
    "edit_unchecked_fix": "Run this again once the libraries are installed.",
}

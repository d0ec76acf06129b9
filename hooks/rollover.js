// A command hook cannot clear a session, and a module can. voc_hooks/hooks/rollover.py writes the file that asks for it.
export function register(on) {
  on("turn.complete", async ($, event, next) => {
    const result = await next(event);
    const path = `${await $.session.root()}/.claude/task-state/rollover-${await $.session.id()}.tmp`;
    if (!event.agentId && !event.isAborted && (await $.fs.exists(path))) {
      const text = await $.fs.read(path);
      // Not awaited, since it runs after this turn; and not on a timer, since `claude -p` would exit first.
      $.command.run({ command: "clear" }).then(() => $.prompt.submit({ text }));
    }
    return result;
  });
}

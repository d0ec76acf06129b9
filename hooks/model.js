// A prompt hook's payload names no model, so this gives it the one that the next request will go to.
// It needs no PostModelSwitch hook, whose name makes older hosts report the plugin as broken.
export function register(on) {
  on("prompt.submit", async ($, event, next) => {
    const usage = await $.session.usage();
    await $.env.set("HOOK_NEXT_MODEL", await $.session.model());
    await $.env.set("HOOK_NEXT_WINDOW", String(usage.context.window));
    return next(event);
  });
}

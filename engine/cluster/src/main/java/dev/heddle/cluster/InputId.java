package dev.heddle.cluster;

/**
 * Tells an input from all others that its world gets. The sender's name starts with its kind, so that kinds cannot
 * clash.
 */
record InputId(String sender, long number) {
    private static final String WORLD = "world:";

    static InputId ofUser(String sender, long number) {
        if (number < 0) {
            throw new IllegalArgumentException("The input's number is " + number + "; give 0 or more.");
        }
        return new InputId("user:" + Names.require("sender", sender), number);
    }

    static InputId ofWorld(String world, long number) {
        return new InputId(WORLD + world, number);
    }

    static boolean isWorld(String sender) {
        return sender.startsWith(WORLD);
    }

    String world() {
        return sender.substring(WORLD.length());
    }
}

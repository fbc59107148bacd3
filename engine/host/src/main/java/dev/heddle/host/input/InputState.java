package dev.heddle.host.input;

import dev.heddle.ReadResource;

/** The resource with all three views. Files hold this record by its name and those of its fields. */
record InputState(View<Integer> keys, View<String> frameActions, View<String> stepActions) {
    static InputState empty() {
        return new InputState(View.<Integer>empty(), View.<String>empty(), View.<String>empty());
    }

    /** Says what to do where the resource's own error would name a type that users cannot see. */
    static <T> T require(ReadResource<T> resource) {
        return resource.find()
                .orElseThrow(
                        () -> new IllegalStateException("The app has no input. Add the Input plugin to its builder."));
    }
}

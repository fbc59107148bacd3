package dev.heddle.examples.host;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The node of a toy 2D engine. */
final class Sprite {
    final String name;
    final List<String> types;
    final List<Sprite> children = new ArrayList<>();
    final Map<String, Object> properties = new HashMap<>();

    @Nullable
    Sprite parent;

    float x;
    float y;
    boolean freed;

    Sprite(String name, String... types) {
        this.name = name;
        this.types = List.of(types);
    }
}

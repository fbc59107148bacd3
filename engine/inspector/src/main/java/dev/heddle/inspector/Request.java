package dev.heddle.inspector;

import static java.util.Objects.requireNonNullElse;

import dev.heddle.Entity;
import java.net.URI;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;

/** What the page asks for, with the parameters of its URL. */
record Request(boolean isPost, String path, Map<String, String> parameters) {
    static Request of(boolean isPost, URI uri) {
        Map<String, String> parameters = new HashMap<>();
        for (String pair : requireNonNullElse(uri.getRawQuery(), "").split("&", -1)) {
            String[] parts = pair.split("=", 2);
            parameters.put(parts[0], parts.length == 1 ? "" : URLDecoder.decode(parts[1], StandardCharsets.UTF_8));
        }
        return new Request(isPost, requireNonNullElse(uri.getPath(), ""), parameters);
    }

    boolean has(String name) {
        return !text(name).isEmpty();
    }

    String text(String name) {
        return parameters.getOrDefault(name, "");
    }

    long number(String name) {
        try {
            return Long.parseLong(text(name));
        } catch (NumberFormatException notANumber) {
            throw new Refusal("The parameter '" + name + "' must be a whole number.");
        }
    }

    Entity entity() {
        return Entity.fromBits(number("entity"));
    }
}

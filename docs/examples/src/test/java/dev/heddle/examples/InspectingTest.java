package dev.heddle.examples;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.app.App;
import dev.heddle.inspector.Inspector;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import org.junit.jupiter.api.Test;

class InspectingTest {
    @Test
    void eachInspectorServesThePageUnderATokenOfItsOwn() throws IOException {
        try (App app = App.builder().build();
                Inspector reader = Inspecting.look(app);
                Inspector editor = Inspecting.debug(app, copy -> {});
                InputStream page = editor.address().toURL().openStream()) {
            assertThat(page).asString(StandardCharsets.UTF_8).contains("Heddle inspector");
            assertThat(reader.address().getFragment())
                    .isNotEqualTo(editor.address().getFragment());
        }
    }
}

package dev.heddle.bench.simulate;

import static java.util.Objects.requireNonNull;

import dev.heddle.bench.picture.Picture;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Locale;

/** A kind of file that {@code simulate} can write. */
enum Output {
    REPORT,
    TRACE,
    PICTURE;

    String noun() {
        return name().toLowerCase(Locale.ROOT);
    }

    String option() {
        return "--" + noun();
    }

    void write(Measurement run, Path file) throws IOException {
        switch (this) {
            case REPORT -> requireNonNull(run.profile()).writeReport(file);
            case TRACE -> requireNonNull(run.profile()).writeTrace(file);
            case PICTURE -> Picture.write(requireNonNull(run.scene()), file);
        }
    }
}

package dev.heddle.internal.world;

import dev.heddle.internal.schema.SavedPart;
import dev.heddle.internal.text.Names;
import dev.heddle.internal.text.Words;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The systems and sets that are switched off. They change only while no other system runs. */
public final class Switches implements SavedPart<Switches.Saved> {
    /** Files hold this record by its name and that of its field. */
    public record Saved(List<String> off) {}

    /** One system's. */
    public static final class Switch {
        private final List<String> names;
        private boolean isOn = true;

        private Switch(List<String> names) {
            this.names = names;
        }

        public boolean isOn() {
            return isOn;
        }
    }

    private final List<Switch> switches = new ArrayList<>();
    private final Set<String> known = new LinkedHashSet<>();
    private final Set<String> off = new TreeSet<>();

    /** Adds a system's switch, which its own name and those of its sets can turn. */
    public Switch add(String system, Set<String> sets) {
        Switch added =
                new Switch(Stream.concat(Stream.of(system), sets.stream()).toList());
        known.addAll(added.names);
        switches.add(added);
        return added;
    }

    public void declareSets(Set<String> sets) {
        known.addAll(sets);
    }

    boolean isEnabled(String name) {
        if (!known.contains(Names.require(name))) {
            throw new IllegalArgumentException(
                    "No system or set is named " + Words.quote(name) + "." + Names.suggestion(name, known)
                            + " Give the name of a system or a set; an observer needs a condition instead.");
        }
        return !off.contains(name);
    }

    void setEnabled(String name, boolean enabled) {
        if (isEnabled(name) && !enabled) {
            off.add(name);
        } else if (enabled) {
            off.remove(name);
        }
        update();
    }

    private void update() {
        switches.forEach(each -> each.isOn = Collections.disjoint(off, each.names));
    }

    @Override
    public Class<Saved> savedAs() {
        return Saved.class;
    }

    @Override
    public @Nullable Saved save() {
        return off.isEmpty() ? null : new Saved(List.copyOf(off));
    }

    @Override
    public Runnable prepare(@Nullable Saved saved, Consumer<String> differences) {
        List<String> names = saved == null ? List.of() : List.copyOf(saved.off);
        names.stream()
                .filter(name -> !known.contains(name))
                .forEach(name -> differences.accept(
                        "The app no longer has the system or set " + Words.quote(name) + ", which was switched off."));
        return () -> {
            off.clear();
            names.stream().filter(known::contains).forEach(off::add);
            update();
        };
    }
}

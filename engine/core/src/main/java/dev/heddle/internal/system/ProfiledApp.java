package dev.heddle.internal.system;

import dev.heddle.internal.column.Shape;
import dev.heddle.internal.profiler.meter.FrameMeter;
import dev.heddle.internal.profiler.meter.Subject;
import dev.heddle.internal.query.jit.InliningDirective;
import dev.heddle.internal.storage.ComponentType;
import dev.heddle.internal.world.WorldState;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the profiler is told of an app. The lists are filled in {@code build()}, so any thread may read them later. */
final class ProfiledApp implements Subject {
    final List<Setup> systems = new ArrayList<>();
    final List<Setup> observers = new ArrayList<>();

    private final WorldState state;

    ProfiledApp(WorldState state) {
        this.state = state;
    }

    @Override
    public Facts facts() {
        return new Facts(
                switch (InliningDirective.status()) {
                    case IN_FORCE -> Directive.IN_FORCE;
                    case NOT_NEEDED_YET -> Directive.NOT_NEEDED_YET;
                    case SWITCHED_OFF -> Directive.SWITCHED_OFF;
                    case UNAVAILABLE -> Directive.UNAVAILABLE;
                    case DISPLACED -> Directive.DISPLACED;
                },
                Stream.concat(systems.stream(), observers.stream())
                        .collect(Collectors.toMap(Setup::name, ProfiledApp::traitsOf)),
                observers.stream().map(Setup::name).toList());
    }

    private static Traits traitsOf(Setup setup) {
        Map<String, String> byReference = new LinkedHashMap<>();
        List<String> split = new ArrayList<>();
        List<String> nested = new ArrayList<>();
        for (ComponentType type : setup.access.components()) {
            type.layout.whyByReference().ifPresent(why -> byReference.put(type.toString(), why));
            Shape.Group shape = type.layout.shape();
            if (shape != null) {
                split.add(type.toString());
                if (shape.fields().stream().anyMatch(Shape.Group.class::isInstance)) {
                    nested.add(type.toString());
                }
            }
        }
        return new Traits(setup.context.isDirect(), byReference, split, nested);
    }

    @Override
    public void setMeter(@Nullable FrameMeter frame) {
        state.observers.setMeter(frame, state.access);
    }
}

package dev.heddle.model;

import java.util.List;
import net.jqwik.api.lifecycle.AroundPropertyHook;
import net.jqwik.api.lifecycle.AroundTryHook;
import net.jqwik.api.lifecycle.PropertyExecutionResult;
import net.jqwik.api.lifecycle.PropertyExecutor;
import net.jqwik.api.lifecycle.PropertyLifecycleContext;
import net.jqwik.api.lifecycle.TryExecutionResult;
import net.jqwik.api.lifecycle.TryExecutor;
import net.jqwik.api.lifecycle.TryLifecycleContext;

/**
 * Gives a property 300 tries from a fixed seed, unless {@code -Dmodel.tries} or {@code -Dmodel.seed} say otherwise. A
 * long run reports its progress.
 */
public final class Tries implements AroundPropertyHook, AroundTryHook {
    private static final int REPORT_EVERY = 5_000;

    private int passed;

    @Override
    public PropertyExecutionResult aroundProperty(PropertyLifecycleContext context, PropertyExecutor property) {
        passed = 0;
        context.attributes().setTries(Integer.parseInt(System.getProperty("model.tries", "300")));
        context.attributes().setSeed(System.getProperty("model.seed", "1"));
        return property.execute();
    }

    @Override
    public TryExecutionResult aroundTry(TryLifecycleContext context, TryExecutor attempt, List<Object> parameters) {
        TryExecutionResult result = attempt.execute(parameters);
        if (result.isSatisfied() && ++passed % REPORT_EVERY == 0) {
            System.out.println(context.label() + ": " + passed + " tries passed");
        }
        return result;
    }
}

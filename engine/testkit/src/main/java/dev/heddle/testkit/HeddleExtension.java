package dev.heddle.testkit;

import static java.util.Objects.requireNonNull;

import dev.heddle.app.Plugin;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolutionException;
import org.junit.jupiter.api.extension.ParameterResolver;

/**
 * Gives each test a new {@link TestApp}, and closes it when the test ends, passing or not.
 *
 * <p>Put one in a {@code @RegisterExtension} field. A test method, and its {@code @BeforeEach} and {@code @AfterEach}
 * methods, get the app as a parameter. It starts before those methods run. Tests may run in parallel. The overriding
 * methods are for JUnit's threads, and throw as {@link TestApp#start} and {@link TestApp#close} do.
 *
 * <p>A test has one app. The extension of a {@code @Nested} class replaces those of the classes around it, and that of
 * a subclass replaces its superclass's, also for their {@code @BeforeEach} and {@code @AfterEach} methods. Where
 * neither of two extensions replaces the other, as in one class, asking for the app fails the test.
 */
public final class HeddleExtension implements ParameterResolver, BeforeEachCallback, AfterEachCallback {
    private final Plugin setUp;

    /** An extension whose apps are built by a set-up function, which may be the application's own. */
    public HeddleExtension(Plugin setUp) {
        this.setUp = requireNonNull(setUp, "The set-up function is null.");
    }

    // Not left to resolveParameter, where JUnit would wrap the error of a failing startup in one of its own.
    @Override
    public void beforeEach(ExtensionContext context) {
        if (!ExtensionFields.of(context).replaces(this)) {
            appOf(context);
        }
    }

    @Override
    public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
        if (parameter.getParameter().getType() != TestApp.class) {
            return false;
        }
        // These refusals come here because JUnit's own, of two extensions that both accept, would name no fix.
        if (context.getTestMethod().isEmpty()) {
            throw new ParameterResolutionException("A TestApp belongs to one test. Take it as a parameter of the test"
                    + " method or of a @BeforeEach method, not of a constructor or a @BeforeAll method.");
        }
        ExtensionFields fields = ExtensionFields.of(context);
        fields.requireOneChoice();
        return !fields.replaces(this);
    }

    @Override
    public TestApp resolveParameter(ParameterContext parameter, ExtensionContext context) {
        return appOf(context);
    }

    private TestApp appOf(ExtensionContext context) {
        TestApp app = store(context).get(TestApp.class, TestApp.class);
        if (app == null) {
            app = TestApp.start(setUp);
            store(context).put(TestApp.class, app);
        }
        return app;
    }

    @Override
    public void afterEach(ExtensionContext context) {
        TestApp app = store(context).remove(TestApp.class, TestApp.class);
        if (app != null) {
            app.close();
        }
    }

    private ExtensionContext.Store store(ExtensionContext context) {
        return context.getStore(ExtensionContext.Namespace.create(this));
    }
}

package dev.heddle.support;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.Extension;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;
import org.junit.jupiter.api.extension.TestTemplateInvocationContext;
import org.junit.jupiter.api.extension.TestTemplateInvocationContextProvider;

/** Gives each run of an {@link EachThreadCount} test its own fixture, and closes that afterwards. */
final class ThreadCounts implements TestTemplateInvocationContextProvider {
    @Override
    public boolean supportsTestTemplate(ExtensionContext context) {
        return true;
    }

    @Override
    public Stream<TestTemplateInvocationContext> provideTestTemplateInvocationContexts(ExtensionContext context) {
        return Stream.of(1, 2, 4).map(Run::new);
    }

    private static final class Run
            implements TestTemplateInvocationContext, BeforeEachCallback, ParameterResolver, AfterEachCallback {
        private final int threads;
        private Apps apps;

        Run(int threads) {
            this.threads = threads;
        }

        @Override
        public String getDisplayName(int index) {
            return "threads(" + threads + ")";
        }

        @Override
        public List<Extension> getAdditionalExtensions() {
            return List.of(this);
        }

        @Override
        public void beforeEach(ExtensionContext context) {
            apps = new Apps(threads);
        }

        @Override
        public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
            return parameter.getParameter().getType() == Apps.class;
        }

        @Override
        public Apps resolveParameter(ParameterContext parameter, ExtensionContext context) {
            return apps;
        }

        @Override
        public void afterEach(ExtensionContext context) {
            if (apps != null) {
                apps.close();
            }
        }
    }
}

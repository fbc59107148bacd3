package dev.heddle.support;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.heddle.SystemFailure;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/** Asserts that a call is refused, and on what the message names. */
public final class Refusals {
    private Refusals() {}

    public static void assertIllegalState(ThrowingCallable call, String... named) {
        assertThatThrownBy(call).isInstanceOf(IllegalStateException.class).hasMessageContainingAll(named);
    }

    public static void assertIllegalArgument(ThrowingCallable call, String... named) {
        assertThatThrownBy(call).isInstanceOf(IllegalArgumentException.class).hasMessageContainingAll(named);
    }

    /** The failure that a call must throw. */
    public static SystemFailure failureOf(ThrowingCallable call) {
        Throwable thrown = catchThrowable(call);
        assertThat(thrown).isInstanceOf(SystemFailure.class);
        return (SystemFailure) thrown;
    }
}

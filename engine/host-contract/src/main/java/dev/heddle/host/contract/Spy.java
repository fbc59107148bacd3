package dev.heddle.host.contract;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;

/** Notes the calls that Heddle makes to a host. */
public final class Spy {
    private record Call(String method, Object subject) {}

    private final List<Call> calls = new ArrayList<>();

    @SuppressWarnings("unchecked")
    public <H> H on(Class<? super H> capability, H host) {
        return (H) Proxy.newProxyInstance(
                capability.getClassLoader(), new Class<?>[] {capability}, (proxy, method, arguments) -> {
                    calls.add(new Call(method.getName(), arguments == null ? null : arguments[0]));
                    try {
                        return method.invoke(host, arguments);
                    } catch (InvocationTargetException thrown) {
                        throw thrown.getCause();
                    }
                });
    }

    /** The first argument of each call of a method. */
    public List<Object> subjectsOf(String method) {
        return calls.stream()
                .filter(call -> call.method.equals(method))
                .map(Call::subject)
                .toList();
    }

    /** The method of each call. */
    public List<String> methods() {
        return calls.stream().map(Call::method).toList();
    }

    public void forget() {
        calls.clear();
    }
}

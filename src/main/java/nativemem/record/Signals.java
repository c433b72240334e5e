package nativemem.record;

import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * Catches the signals that would end us, until it is closed. Java's only way is {@code
 * sun.misc.Signal}, which is reached by reflection since the compiler warns of any mention of it.
 */
final class Signals implements AutoCloseable {
  /** Programs give this one their own meaning. The JVM keeps USR2 and QUIT for itself. */
  static final String FOR_THE_COMMAND = "USR1";

  private final Map<Object, Object> earlierHandlers = new HashMap<>();
  private final Method handle;

  /** The action gets the signal's name, on a thread of its own. */
  Signals(Consumer<String> action) {
    try {
      Class<?> signalType = Class.forName("sun.misc.Signal");
      Class<?> handlerType = Class.forName("sun.misc.SignalHandler");
      handle = signalType.getMethod("handle", signalType, handlerType);
      for (String name : List.of("INT", "TERM", "HUP", FOR_THE_COMMAND)) {
        Object signal = signalType.getConstructor(String.class).newInstance(name);
        Object handler =
            Proxy.newProxyInstance(
                Signals.class.getClassLoader(),
                new Class<?>[] {handlerType},
                (proxy, method, arguments) -> {
                  action.accept(name);
                  return null;
                });
        earlierHandlers.put(signal, handle.invoke(null, signal, handler));
      }
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("sun.misc.Signal", e);
    }
  }

  @Override
  public void close() {
    try {
      for (Map.Entry<Object, Object> earlier : earlierHandlers.entrySet()) {
        handle.invoke(null, earlier.getKey(), earlier.getValue());
      }
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("sun.misc.Signal", e);
    }
  }
}

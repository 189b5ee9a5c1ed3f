package dev.jlit.runner.os.warm;

import java.util.List;

/**
 * A stack as the kernel builds it for a new program: argc, argv, envp and the auxiliary vector,
 * with the strings above them.
 */
final class InitialStack {
  private static final int ALIGNMENT = 16;

  private final NativeBlock vectors;
  private final NativeBlock strings;
  private final long envp;
  private final long argumentsEnd;
  private final long variablesEnd;
  private final long folder;

  /** Lays it out below an address. */
  InitialStack(CommandText text, long[] auxiliary, long ceiling) {
    int count = text.arguments().size();
    strings = NativeBlock.at(ceiling - text.size(), text.size());
    int vectorBytes = (count + text.variables().size() + 3 + auxiliary.length) * NativeBlock.WORD;
    vectors = NativeBlock.at((strings.start() - vectorBytes) & -ALIGNMENT, vectorBytes);
    vectors.words(count);
    add(text.arguments());
    argumentsEnd = strings.end();
    envp = add(text.variables());
    variablesEnd = strings.end();
    vectors.words(auxiliary);
    folder = strings.string(text.folder());
  }

  private long add(List<byte[]> texts) {
    long[] pointers = new long[texts.size() + 1];
    for (int i = 0; i < texts.size(); i++) {
      pointers[i] = strings.string(texts.get(i));
    }
    return vectors.words(pointers);
  }

  void addTo(MemoryWrites writes) {
    writes.add(vectors);
    writes.add(strings);
  }

  long pointer() {
    return vectors.start();
  }

  long argv() {
    return pointer() + NativeBlock.WORD;
  }

  long envp() {
    return envp;
  }

  long argumentsStart() {
    return strings.start();
  }

  /** Where the arguments' strings end and the variables' begin. */
  long argumentsEnd() {
    return argumentsEnd;
  }

  long variablesEnd() {
    return variablesEnd;
  }

  /** The working folder's name, which no real stack holds. */
  long folder() {
    return folder;
  }
}

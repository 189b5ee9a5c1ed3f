package dev.jlit.runner.ci.drift;

import java.util.Map;

/**
 * What the commands of one test, or of one source file, did under one toolchain.
 *
 * @param file how examples name it
 * @param whyCutShort why it may lack commands, such as {@code UNSUPPORTED}; or ""
 * @param commands by a name that stays when lines are added above the command
 * @param lines the line of each command, where that is known
 */
record Transcript(
    String file,
    String whyCutShort,
    Map<String, Observation> commands,
    Map<String, Integer> lines) {}

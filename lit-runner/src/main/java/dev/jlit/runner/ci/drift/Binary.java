package dev.jlit.runner.ci.drift;

import static dev.jlit.runner.util.Fields.required;

import dev.jlit.runner.toolchain.NoiseMask;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * An output that is compared by digests.
 *
 * @param parts by name: the sections of the ELF images in it, and {@link #CONTENTS} for all else
 * @param layout where two differ in this, paths of other lengths have moved what is in them, or may
 *     be packed where no mask finds them
 */
record Binary(Map<String, Part> parts, String layout) {
  static final String CONTENTS = "contents";

  /** How the name of a long text's end starts. */
  static final String REST = "the rest of ";

  record Part(long bytes, String digest) {
    Part {
      required(digest, "digest");
    }
  }

  Binary {
    required(parts, "parts").values().forEach(part -> required(part, "parts"));
    required(layout, "layout");
  }

  static Binary read(InputStream input, NoiseMask known, String checkout, ReadLimits limits)
      throws IOException {
    String place = " in " + Integer.toHexString(checkout.hashCode());
    byte[] start = input.readNBytes(limits.binaryBytes() + 1);
    if (start.length > limits.binaryBytes()) {
      MaskedDigest digest = new MaskedDigest(known.overBytes());
      digest.add(new SequenceInputStream(new ByteArrayInputStream(start), input), limits);
      return new Binary(Map.of(CONTENTS, digest.part()), digest.noiseLength() + place);
    }
    ElfSections sections = new ElfSections(start, known.overBytes(), limits);
    Map<String, Part> parts = new LinkedHashMap<>();
    long noise = 0;
    for (Map.Entry<String, MaskedDigest> section : sections.digests().entrySet()) {
      parts.put(section.getKey(), section.getValue().part());
      noise += section.getValue().noiseLength();
    }
    return new Binary(parts, noise + (sections.mayBePacked() ? place : ""));
  }

  static Binary ofLongText(InputStream input, NoiseMask known, ReadLimits limits)
      throws IOException {
    MaskedDigest digest = new MaskedDigest(known.overBytes());
    digest.add(input, limits);
    return new Binary(Map.of(CONTENTS, digest.part()), "");
  }
}

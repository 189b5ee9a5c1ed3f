package dev.jlit.runner.util;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;

/** Puts I/O errors into words: the message of most is only a path. */
public final class IoErrors {
  private IoErrors() {}

  /** The same as {@link #describe}, after the path if the error has one. */
  public static String describeWithFile(IOException error) {
    return error instanceof FileSystemException system && system.getFile() != null
        ? system.getFile() + ": " + describe(error)
        : describe(error);
  }

  /**
   * The cause, as the C library would say it, without the path. {@link Exhaustion} is thrown
   * instead, since no file or test may get the blame for it.
   */
  public static String describe(IOException error) {
    Exhaustion.check(error);
    if (error instanceof NoSuchFileException) {
      return "No such file or directory";
    } else if (error instanceof AccessDeniedException) {
      return "Permission denied";
    } else if (error instanceof FileAlreadyExistsException) {
      return "File exists";
    } else if (error instanceof NotDirectoryException) {
      return "Not a directory";
    } else if (error instanceof DirectoryNotEmptyException) {
      return "Directory not empty";
    } else if (error instanceof FileSystemException system && system.getReason() != null) {
      return system.getReason();
    }
    return String.valueOf(error.getMessage());
  }
}

package dev.jlit.runner.command.guest;

import java.io.IOException;
import java.io.InputStream;
import java.util.Objects;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Handle;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** Defines its parent's classes anew, with {@link HaltlessTool#halt} for {@link Runtime#halt}. */
final class HaltlessLoader extends ClassLoader {
  private static final Handle HALT =
      new Handle(Opcodes.H_INVOKEVIRTUAL, "java/lang/Runtime", "halt", "(I)V", false);
  private static final Handle STAND_IN =
      new Handle(
          Opcodes.H_INVOKESTATIC,
          Type.getInternalName(HaltlessTool.class),
          "halt",
          "(Ljava/lang/Runtime;I)V",
          false);

  HaltlessLoader(ClassLoader parent) {
    super(parent);
    HaltlessTool.class.getModule().addExports(getClass().getPackageName(), getUnnamedModule());
  }

  static boolean isTheJdks(Class<?> type) {
    String module = type.getModule().getName();
    return type.getClassLoader() == null
        || (module != null && (module.startsWith("java.") || module.startsWith("jdk.")));
  }

  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    synchronized (getClassLoadingLock(name)) {
      Class<?> loaded = findLoadedClass(name);
      return loaded != null ? loaded : copy(getParent().loadClass(name));
    }
  }

  private Class<?> copy(Class<?> original) throws ClassNotFoundException {
    if (isTheJdks(original) || original == HaltlessTool.class) {
      return original;
    }
    copyPackage(original.getPackage());
    String file = Type.getInternalName(original) + ".class";
    try (InputStream code = original.getClassLoader().getResourceAsStream(file)) {
      byte[] bytes = withoutHalts(Objects.requireNonNull(code, file).readAllBytes());
      return defineClass(
          original.getName(), bytes, 0, bytes.length, original.getProtectionDomain());
    } catch (IOException e) {
      throw new ClassNotFoundException(original.getName(), e);
    }
  }

  /** Programs read their version from there. */
  private void copyPackage(Package original) {
    if (!original.getName().isEmpty() && getDefinedPackage(original.getName()) == null) {
      definePackage(
          original.getName(),
          original.getSpecificationTitle(),
          original.getSpecificationVersion(),
          original.getSpecificationVendor(),
          original.getImplementationTitle(),
          original.getImplementationVersion(),
          original.getImplementationVendor(),
          null);
    }
  }

  /** A class that needs no change keeps its bytes, by which coverage tools know it. */
  private static byte[] withoutHalts(byte[] bytes) {
    ClassWriter writer = new ClassWriter(0);
    Rewriter rewriter = new Rewriter(writer);
    new ClassReader(bytes).accept(rewriter, 0);
    return rewriter.changed ? writer.toByteArray() : bytes;
  }

  private static final class Rewriter extends ClassVisitor {
    private boolean changed;

    Rewriter(ClassWriter writer) {
      super(Opcodes.ASM9, writer);
    }

    @Override
    public MethodVisitor visitMethod(
        int access, String name, String descriptor, String signature, String[] exceptions) {
      return new Code(super.visitMethod(access, name, descriptor, signature, exceptions));
    }

    private final class Code extends MethodVisitor {
      Code(MethodVisitor next) {
        super(Opcodes.ASM9, next);
      }

      @Override
      public void visitMethodInsn(
          int opcode, String owner, String name, String descriptor, boolean isInterface) {
        if (owner.equals(HALT.getOwner()) && name.equals(HALT.getName())) {
          changed = true;
          super.visitMethodInsn(
              Opcodes.INVOKESTATIC, STAND_IN.getOwner(), name, STAND_IN.getDesc(), false);
        } else {
          super.visitMethodInsn(opcode, owner, name, descriptor, isInterface);
        }
      }

      @Override
      public void visitInvokeDynamicInsn(
          String name, String descriptor, Handle bootstrap, Object... arguments) {
        Object[] adapted = arguments.clone();
        for (int i = 0; i < adapted.length; i++) {
          if (HALT.equals(adapted[i])) {
            changed = true;
            adapted[i] = STAND_IN;
          }
        }
        super.visitInvokeDynamicInsn(name, descriptor, bootstrap, adapted);
      }
    }
  }
}

package dev.jlit.runner.command.guest;

import java.util.Set;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Handle;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * Points a class's uses of the process at {@link ProcessStandIns}. Since Java 24 has no security
 * manager, nothing else can turn an exit into a status without an agent.
 */
final class ClassRewriter extends ClassVisitor {
  private static final String STAND_INS = Type.getInternalName(ProcessStandIns.class);
  private static final Set<String> REPLACED =
      Set.of(
          "java/lang/System.exit",
          "java/lang/System.getenv",
          "java/lang/System.in",
          "java/lang/System.out",
          "java/lang/System.err",
          "java/lang/System.setIn",
          "java/lang/System.setOut",
          "java/lang/System.setErr",
          "java/lang/Runtime.exit",
          "java/lang/Runtime.halt",
          "java/lang/Runtime.addShutdownHook",
          "java/lang/Runtime.removeShutdownHook");
  private static final Set<String> REFUSED =
      Set.of(
          "java/io/FileDescriptor.in",
          "java/io/FileDescriptor.out",
          "java/io/FileDescriptor.err",
          "java/lang/ProcessBuilder.inheritIO",
          "java/lang/ProcessBuilder$Redirect.INHERIT");

  private final Set<String> replaced;
  private final Set<String> refused;
  private boolean changed;

  private ClassRewriter(ClassWriter writer, Set<String> replaced, Set<String> refused) {
    super(Opcodes.ASM9, writer);
    this.replaced = replaced;
    this.refused = refused;
  }

  /** A class that needs no change keeps its bytes, by which coverage tools know it. */
  static byte[] rewrite(byte[] bytes) {
    return rewrite(bytes, REPLACED, REFUSED);
  }

  /** Changes only the calls of {@code Runtime.halt}. */
  static byte[] rewriteHalts(byte[] bytes) {
    return rewrite(bytes, Set.of("java/lang/Runtime.halt"), Set.of());
  }

  private static byte[] rewrite(byte[] bytes, Set<String> replaced, Set<String> refused) {
    ClassWriter writer = new ClassWriter(0);
    ClassRewriter rewriter = new ClassRewriter(writer, replaced, refused);
    new ClassReader(bytes).accept(rewriter, 0);
    return rewriter.changed ? writer.toByteArray() : bytes;
  }

  @Override
  public MethodVisitor visitMethod(
      int access, String name, String descriptor, String signature, String[] exceptions) {
    return new Code(super.visitMethod(access, name, descriptor, signature, exceptions));
  }

  private boolean isIn(Set<String> members, String owner, String name) {
    boolean found = members.contains(owner + "." + name);
    changed |= found;
    return found;
  }

  /** The stand-in of an instance method takes the instance first. */
  private static String asStatic(String owner, String descriptor, boolean isStatic) {
    return isStatic ? descriptor : "(L" + owner + ";" + descriptor.substring(1);
  }

  private final class Code extends MethodVisitor {
    Code(MethodVisitor next) {
      super(Opcodes.ASM9, next);
    }

    @Override
    public void visitMethodInsn(
        int opcode, String owner, String name, String descriptor, boolean isInterface) {
      if (isIn(replaced, owner, name)) {
        callStandIn(name, asStatic(owner, descriptor, opcode == Opcodes.INVOKESTATIC));
      } else {
        refuseIfBypassing(owner, name);
        super.visitMethodInsn(opcode, owner, name, descriptor, isInterface);
      }
    }

    @Override
    public void visitFieldInsn(int opcode, String owner, String name, String descriptor) {
      if (isIn(replaced, owner, name)) {
        callStandIn(name, "()" + descriptor);
      } else {
        refuseIfBypassing(owner, name);
        super.visitFieldInsn(opcode, owner, name, descriptor);
      }
    }

    @Override
    public void visitInvokeDynamicInsn(
        String name, String descriptor, Handle bootstrap, Object... arguments) {
      Object[] adapted = arguments.clone();
      for (int i = 0; i < adapted.length; i++) {
        if (adapted[i] instanceof Handle method
            && isIn(replaced, method.getOwner(), method.getName())) {
          boolean isStatic = method.getTag() == Opcodes.H_INVOKESTATIC;
          String type = asStatic(method.getOwner(), method.getDesc(), isStatic);
          adapted[i] = new Handle(Opcodes.H_INVOKESTATIC, STAND_INS, method.getName(), type, false);
        }
      }
      super.visitInvokeDynamicInsn(name, descriptor, bootstrap, adapted);
    }

    @Override
    public void visitMaxs(int maxStack, int maxLocals) {
      super.visitMaxs(maxStack + 1, maxLocals); // For the argument of a refusal.
    }

    private void refuseIfBypassing(String owner, String name) {
      if (isIn(refused, owner, name)) {
        super.visitLdcInsn(owner.replaceAll(".*[/$]", "") + "." + name);
        callStandIn("refuse", "(Ljava/lang/String;)V");
      }
    }

    private void callStandIn(String name, String descriptor) {
      super.visitMethodInsn(Opcodes.INVOKESTATIC, STAND_INS, name, descriptor, false);
    }
  }
}

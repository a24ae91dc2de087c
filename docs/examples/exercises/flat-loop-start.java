import java.util.Scanner;

// mem[0] is n, mem[1] is i, and mem[2] is the sum.
class ProgTrad {
  public static void main(String[] arguments) {
    Scanner in = new Scanner(System.in);
    int[] mem = new int[100];
    int ic = 0;
    while (true) {
      switch (ic++) {
        case 0: mem[0] = in.nextInt(); break;
        // Your cases go here.
        case 1: System.out.println(mem[2]); break;
        case 2: System.exit(0);
      }
    }
  }
}

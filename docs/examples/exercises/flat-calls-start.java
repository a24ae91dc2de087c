import java.util.Stack;

// square takes mem[0] and gives mem[1]. norm takes mem[2] and mem[3], and gives mem[4].
class ProgTrad {
  public static void main(String[] arguments) {
    Stack<Integer> stack = new Stack<Integer>();
    int[] mem = new int[100];
    int ic = 0;
    while (true) {
      switch (ic++) {
        // The main block goes here, square at 100, and norm at 200.
        case 0: System.out.println(mem[4]); break;
        case 1: System.exit(0);
      }
    }
  }
}

import java.util.Stack;

// square takes mem[0] and gives mem[1]. norm takes mem[2] and mem[3], and gives mem[4].
class ProgTrad {
  public static void main(String[] arguments) {
    Stack<Integer> stack = new Stack<Integer>();
    int[] mem = new int[100];
    int ic = 0;
    while (true) {
      switch (ic++) {
        case 0: mem[0] = 2; break;
        case 1: stack.push(ic); ic = 100; break;
        case 2: mem[2] = 3; break;
        case 3: mem[3] = mem[1]; break;
        case 4: stack.push(ic); ic = 200; break;
        case 5: System.out.println(mem[4]); break;
        case 6: System.exit(0);
        // square
        case 100: mem[1] = mem[0] * mem[0]; break;
        case 101: ic = stack.pop(); break;
        // norm
        case 200: mem[0] = mem[2]; break;
        case 201: stack.push(ic); ic = 100; break;
        case 202: mem[4] = mem[1]; break;
        case 203: mem[0] = mem[3]; break;
        case 204: stack.push(ic); ic = 100; break;
        case 205: mem[4] = mem[4] + mem[1]; break;
        case 206: ic = stack.pop(); break;
      }
    }
  }
}

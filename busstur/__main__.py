from busstur.cli import main

main()

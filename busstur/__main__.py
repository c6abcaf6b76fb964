from busstur.hosts.cli import main

main()
